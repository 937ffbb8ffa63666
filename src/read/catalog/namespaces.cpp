#include "read/catalog/namespaces.h"

#include <algorithm>

#include "base/units.h"
#include "model/names.h"

namespace hbplan {

bool Namespaces::declare(const std::string& name, const std::vector<NamespaceProperty>& properties) {
  const auto [entry, is_new] = quotas_.try_emplace(name);
  for (const NamespaceProperty& property : properties) {
    if (property.name == "hbase.namespace.quota.maxtables") entry->second.tables = property.number;
    if (property.name == "hbase.namespace.quota.maxregions") entry->second.regions = property.number;
  }
  return is_new;
}

void Namespaces::check(const std::vector<Table>& tables, Findings& findings) const {
  constexpr size_t kMostToCompare = 100;
  std::map<std::string_view, std::pair<int64_t, int64_t>> used;
  for (const Table& table : tables) {
    if (table.is_partial || !table.has_known_name) continue;
    const std::string_view name = table.name_space();
    const auto report = [&](const char* rule, std::string message, std::string help) {
      findings.push_back({.rule = rule,
                          .span = table.span,
                          .message = std::move(message),
                          .help = std::move(help),
                          .table = table.name});
    };
    const auto found = quotas_.find(name);
    if (found == quotas_.end()) {
      if (quotas_.size() > kMostToCompare || name.size() < 4) continue;
      const auto near = std::find_if(quotas_.begin(), quotas_.end(),
                                     [&](const auto& each) { return is_slip_for(name, each.first); });
      if (near == quotas_.end()) continue;
      report("namespace-not-created",
             fmt::format("the script does not create the namespace `{}`", abbreviate(name)),
             fmt::format("did you mean `{}`? If not, add `create_namespace`", abbreviate(near->first)));
      continue;
    }
    const auto add = [&](int64_t& count, int64_t more, std::optional<int64_t> most, std::string_view noun) {
      count += more;
      if (!most || count <= *most || count - more > *most) return;
      report("namespace-quota",
             fmt::format("with this table `{}` has {}, and its quota is {}", abbreviate(name),
                         format_count(count, noun), *most),
             "");
    };
    add(used[name].first, 1, found->second.tables, "table");
    add(used[name].second, table.splits.regions.value_or(table.splits.keys.size() + 1), found->second.regions,
        "region");
  }
}

}  // namespace hbplan
