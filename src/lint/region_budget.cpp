#include "lint/region_budget.h"

#include <algorithm>

#include "base/text.h"
#include "base/units.h"
#include "storage/settings.h"

namespace hbplan {

RegionLoad region_load(const Table& table, double regions) {
  const double memstores = regions * static_cast<double>(std::max<size_t>(table.families.size(), 1));
  return {table.cluster, regions, memstores, memstores * memstore_flush_size(table)};
}

std::optional<Finding> find_overload(const RegionLoad& load, const RuleBook& rules) {
  if (!load.cluster.region_servers) return std::nullopt;
  const auto servers = static_cast<double>(*load.cluster.region_servers);
  const double each = load.regions / servers;
  const double budget = static_cast<double>(load.cluster.heap.value_or(0)) * load.cluster.memstore_fraction;
  const double fit = budget / (load.flush_bytes / load.regions);
  const bool is_starved =
      fit > 0 && each > fit * rules.threshold("too-many-regions", "times_memstore_budget");
  if (!is_starved && each <= rules.threshold("too-many-regions", "per_server")) return std::nullopt;
  Finding finding{.rule = "too-many-regions",
                  .message = fmt::format("{} on {} is {} each, more than they can serve well",
                                         format_count(load.regions, "region"),
                                         format_count(servers, "server"), format_count(each))};
  if (is_starved) {
    finding.proof = {fmt::format(
        "{} of memstore holds {} at their full flush size; here each memstore gets {}", format_bytes(budget),
        format_count(fit, "region"), format_bytes(budget * servers / load.memstores))};
  }
  return finding;
}

}  // namespace hbplan
