#include "read/catalog/namespaces.h"

#include <algorithm>

#include "base/units.h"
#include "model/names.h"

namespace hbplan::hbase_shell {

bool Namespaces::declare(const Values& arguments) {
  const auto [entry, is_new] = quotas_.try_emplace(arguments[0].text);
  for (const Value& argument : arguments) {
    if (!argument.is(Value::Kind::hash)) continue;
    const Values& items = argument.collection->items;
    for (size_t i = 0; i + 1 < items.size(); i += 2) {
      // `METHOD => 'unset'` gives the quota's name as the value of NAME.
      const bool unsets = items[i].text == "NAME";
      const std::string& name = items[unsets ? i + 1 : i].text;
      const std::optional<int64_t> most =
          unsets ? std::nullopt : parse_integer(items[i + 1].to_text().value_or(""));
      if (name == "hbase.namespace.quota.maxtables") entry->second.tables = most;
      if (name == "hbase.namespace.quota.maxregions") entry->second.regions = most;
    }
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

}  // namespace hbplan::hbase_shell
