// The writes that a model of a table replays: whole rows of the sample, each standing for many.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "storage/cell.h"

namespace hbplan {

// One Put or Delete.
struct Write {
  std::string_view row;
  int64_t time = 0;
  std::span<const Cell> cells;  // Family by family. The model gives them their timestamp and sequence id.
  double rows = INFINITY;       // How many distinct rows its copies go to, if fewer than the weight.
  // If false, the row stands for many real rows. HBase could split between those, though the model cannot.
  bool is_one_row = true;
};

struct History {
  std::vector<Write> writes;  // In order of arrival.
  double weight = 1;          // How many real writes each stands for.
};

}  // namespace hbplan
