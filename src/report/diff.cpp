#include "report/diff.h"

#include <array>

#include "base/units.h"
#include "report/json_value.h"

namespace hbplan {

std::string diff_script(const std::vector<TableDiff>& diffs) {
  constexpr std::array<std::string_view, 6> kCosts{"online", "after compaction", "unproven",
                                                   "risky",  "loses data",       "needs a rewrite"};
  // The shell waits for more input after a file that does not end in this.
  constexpr std::string_view kEnd = "\nexit\n";
  std::array<size_t, kCosts.size()> counts{};
  std::string text;
  for (const TableDiff& diff : diffs) {
    text += fmt::format("\n# {}\n", printable(diff.table));
    for (const Change& change : diff.changes) {
      const auto cost = static_cast<size_t>(change.cost);
      ++counts[cost];
      text += fmt::format("#   {:<18}{}\n", kCosts[cost], printable(change.what));
      if (!change.effect.empty()) text += fmt::format("#   {:<18}{}\n", "", printable(change.effect));
    }
    text += diff.statements;
  }
  if (diffs.empty()) return fmt::format("# No changes.{}", kEnd);
  std::vector<std::string> totals;
  for (size_t cost = kCosts.size(); cost-- > 0;) {
    if (counts[cost] > 0) totals.push_back(fmt::format("{} ({})", kCosts[cost], counts[cost]));
  }
  return fmt::format("# Changes to {}: {}.\n{}{}", format_count(diffs.size(), "table"), join(totals, ", "),
                     text, kEnd);
}

std::string to_json(const std::vector<TableDiff>& diffs) {
  Json tables = Json::array();
  for (const TableDiff& diff : diffs) {
    Json changes = Json::array();
    for (const Change& change : diff.changes)
      changes.push_back({{"cost", name_of(change.cost)}, {"change", change.what}, {"effect", change.effect}});
    tables.push_back({{"name", diff.table}, {"changes", changes}, {"statements", diff.statements}});
  }
  return dump({{"tables", tables}});
}

}  // namespace hbplan
