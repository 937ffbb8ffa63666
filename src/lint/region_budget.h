// Whether the servers can hold the regions of one table, or of all that share a cluster.
#pragma once

#include <span>

#include "lint/rules.h"
#include "spec/table.h"

namespace hbplan {

struct RegionLoad {
  std::string table;
  Span span;
  Cluster cluster;
  double regions = 0;
  double memstores = 0;
  double flush_bytes = 0;  // Of all memstores at their full flush size.
};

RegionLoad region_load(const Table& table, double regions);

// Null if they fit, or if the cluster is unknown.
std::optional<Finding> find_overload(const RegionLoad& load, const RuleBook& rules);

// A finding for each cluster whose tables fit one by one and not together, at the table with the most
// regions. A table that is defined twice counts once.
Findings check_region_budget(std::span<const RegionLoad> loads, const RuleBook& rules);

}  // namespace hbplan
