#include "lint/region_budget.h"

#include <algorithm>

#include "base/text.h"
#include "base/units.h"
#include "storage/settings.h"

namespace hbplan {

RegionLoad region_load(const Table& table, double regions) {
  const double memstores = regions * static_cast<double>(std::max<size_t>(table.families.size(), 1));
  return {table.name, table.splits.span.or_else(table.span), table.cluster, regions,
          memstores,  memstores * memstore_flush_size(table)};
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

Findings check_region_budget(std::span<const RegionLoad> loads, const RuleBook& rules) {
  using Size = std::pair<std::optional<int64_t>, std::optional<int64_t>>;
  std::map<Size, std::map<std::string_view, const RegionLoad*>> clusters;
  for (const RegionLoad& load : loads)
    clusters[{load.cluster.region_servers, load.cluster.heap}][load.table] = &load;
  Findings findings;
  for (const auto& [size, tables] : clusters) {
    const RegionLoad* largest = tables.begin()->second;
    RegionLoad sum{.cluster = largest->cluster};
    for (const auto& [name, load] : tables) {
      sum.regions += load->regions;
      sum.memstores += load->memstores;
      sum.flush_bytes += load->flush_bytes;
      if (load->regions > largest->regions) largest = load;
    }
    std::optional<Finding> finding = find_overload(sum, rules);
    if (!finding || find_overload(*largest, rules)) continue;
    finding->rule = "region-budget";
    finding->message = fmt::format("over {}, {}", format_count(tables.size(), "table"), finding->message);
    finding->span = largest->span;
    finding->label = fmt::format("the largest share: {}", format_count(largest->regions, "region"));
    finding->table = largest->table;
    findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace hbplan
