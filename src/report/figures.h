// What the drawings of a report show. html_figures.cpp draws them.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "key/bytes.h"

namespace hbplan {

// A row key, byte by byte.
struct KeyFigure {
  struct Part {
    enum class Kind { field, fixed, derived };

    std::string name, width;  // Empty for a separator.
    Kind kind = Kind::fixed;
    size_t size = 0;
    Bytes bytes;  // `size` of them, or none if they are not known.
  };
  std::vector<Part> parts;
  bool has_example = false;  // The bytes are those of the first record.
};

// Load by key range, downwards, and by time, across.
struct HeatmapFigure {
  // The regions of one row, in one stretch of time.
  struct Cell {
    double share = 0;  // Of the load in that stretch.
    // Load over the mean of all regions. It is the busiest region's if that is hot, so that quiet neighbours
    // cannot hide it, and otherwise the mean of the row's regions.
    double ratio = 0;
    bool is_hot = false;  // Past the limit, and past what random variation could give.
    size_t busiest = 0;
    std::string busiest_start;  // Only if it is hot.
  };
  // Regions [first, end).
  struct Row {
    size_t first = 0, end = 0;
    std::string start, stop;
    std::vector<Cell> cells;
    Cell whole_run;
  };

  std::string noun;  // "writes" or "reads".
  double limit = 0;
  size_t regions_per_row = 1;
  std::vector<std::string> times;  // Where each column starts, and where the last one ends.
  std::vector<Row> rows;
};

// What the bytes of a column family are spent on.
struct FamilyFigure {
  std::string family;
  int64_t key = 0, names = 0, values = 0, overhead = 0;
};

using Figure = std::variant<KeyFigure, HeatmapFigure, FamilyFigure>;

}  // namespace hbplan
