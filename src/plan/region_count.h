// How many regions a table should start with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "estimate/estimate.h"

namespace hbplan {

// One step of the calculation, such as "servers" and "4 servers x 2 each = 8 regions".
struct PlanStep {
  std::string name;
  std::string text;
};

struct RegionCount {
  int64_t regions;
  std::vector<PlanStep> arithmetic;
};

// With `buckets`, the count divides it or is a multiple, and exceeds it only if `can_divide_buckets`.
RegionCount choose_region_count(const Table& table, const std::optional<Estimate>& estimate,
                                std::optional<int64_t> buckets, bool can_divide_buckets);

// The written regions that one server's memstores can hold at their full flush size; null with no `heap`.
std::optional<double> regions_in_memstore(const Table& table);

}  // namespace hbplan
