// Whether the servers can hold the regions of one table, or the sum of several.
#pragma once

#include "lint/rules.h"
#include "spec/table.h"

namespace hbplan {

struct RegionLoad {
  Cluster cluster;
  double regions = 0;
  double memstores = 0;
  double flush_bytes = 0;  // Of all memstores at their full flush size.
};

RegionLoad region_load(const Table& table, double regions);

// Null if they fit, or if the cluster is unknown.
std::optional<Finding> find_overload(const RegionLoad& load, const RuleBook& rules);

}  // namespace hbplan
