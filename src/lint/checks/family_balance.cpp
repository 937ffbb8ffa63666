#include <algorithm>

#include "base/units.h"
#include "lint/checks.h"
#include "workload/cell_layout.h"

namespace hbplan {

void check_family_balance(const Check& check) {
  const Table& table = check.table;
  if (table.families.size() < 2) return;
  const CellLayout layout(table);
  const double cell = kCellOverhead + layout.estimate().key_bytes;
  std::vector<std::pair<double, const Family*>> sizes;
  for (const Family& family : table.families) {
    double bytes = 0;
    for (const FieldId id : family.columns)
      bytes += cell + static_cast<double>(table.fields[id].name.size() + table.fields[id].typical_text());
    // The values of a MOB family lie outside its regions.
    if (bytes > 0 && !family.attributes.flag("IS_MOB")) sizes.emplace_back(bytes, &family);
  }
  if (sizes.empty()) return;
  const auto [small, large] = std::ranges::minmax(sizes, {}, [](const auto& each) { return each.first; });
  if (large.first < small.first * check.threshold("uneven-families", "times")) return;
  check.report({.rule = "uneven-families",
                .span = small.second->span,
                .message = fmt::format("family `{}` will be spread thinly over the regions that `{}` fills",
                                       small.second->name, large.second->name),
                .proof = {fmt::format("a record writes about {} to one and {} to the other, {} times as much",
                                      format_bytes(small.first), format_bytes(large.first),
                                      format_count(large.first / small.first))}});
}

}  // namespace hbplan
