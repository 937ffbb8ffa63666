#include "lint/schema_checks.h"

#include <map>

#include "base/text.h"
#include "base/units.h"
#include "lint/region_budget.h"

namespace hbplan {
namespace {

using TablesByName = std::map<std::string_view, SchemaTable*>;

RegionLoad load_of(const SchemaTable& each) {
  return region_load(each.table, static_cast<double>(*each.regions));
}

void check_cluster_budget(const TablesByName& tables, const RuleBook& rules) {
  SchemaTable* largest = tables.begin()->second;
  RegionLoad sum{.cluster = largest->table.cluster};
  for (const auto& [name, each] : tables) {
    const RegionLoad load = load_of(*each);
    sum.regions += load.regions;
    sum.memstores += load.memstores;
    sum.flush_bytes += load.flush_bytes;
    if (*each->regions > *largest->regions) largest = each;
  }
  std::optional<Finding> finding = find_overload(sum, rules);
  if (!finding || find_overload(load_of(*largest), rules)) return;
  finding->rule = "region-budget";
  finding->message = fmt::format("over {}, {}", format_count(tables.size(), "table"), finding->message);
  finding->span = largest->table.splits.span.or_else(largest->table.span);
  finding->label = fmt::format("the largest share: {}", format_count(*largest->regions, "region"));
  finding->table = largest->table.name;
  largest->findings.push_back(std::move(*finding));
}

}  // namespace

void check_region_budget(std::span<SchemaTable* const> schema, const RuleBook& rules) {
  // Tables are taken to share a cluster if they name the same number of servers and the same heap.
  std::map<std::pair<int64_t, std::optional<int64_t>>, TablesByName> clusters;
  for (SchemaTable* each : schema) {
    const Cluster& cluster = each->table.cluster;
    if (each->regions && cluster.region_servers)
      clusters[{*cluster.region_servers, cluster.heap}][each->table.name] = each;
  }
  for (const auto& [size, tables] : clusters) check_cluster_budget(tables, rules);
}

}  // namespace hbplan
