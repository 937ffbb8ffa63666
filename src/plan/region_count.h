// How many regions a table should start with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "estimate/estimate.h"

namespace hbplan {

struct RegionCount {
  int64_t regions;
  std::vector<std::string> arithmetic;  // One step a line.
};

// With `buckets`, the count divides it or is a multiple, and exceeds it only if `can_divide_buckets`.
RegionCount choose_region_count(const Table& table, const std::optional<Estimate>& estimate,
                                std::optional<int64_t> buckets, bool can_divide_buckets);

// The written regions that one server's memstores can hold at their full flush size; null with no `heap`.
std::optional<double> regions_in_memstore(const Table& table);

}  // namespace hbplan
