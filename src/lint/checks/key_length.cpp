#include <algorithm>

#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"
#include "workload/cell_layout.h"

namespace hbplan {

void check_key_length(const Check& check) {
  const Table& table = check.table;
  if (!table.has_key()) return;
  const auto longest = [&](const KeyPart& part) {
    return width_of(part, table.fields).most.value_or(width_of(part, table.fields).typical);
  };
  const KeyPart& widest =
      *std::max_element(table.row_key.parts.begin(), table.row_key.parts.end(),
                        [&](const KeyPart& a, const KeyPart& b) { return longest(a) < longest(b); });
  size_t most = table.row_key.separator.size() * (table.row_key.parts.size() - 1);
  for (const KeyPart& part : table.row_key.parts) most += longest(part);
  const std::string label = fmt::format("up to {} bytes", format_count(longest(widest)));

  if (most > kMaxRowKeyBytes) {
    return check.report(
        {.rule = "row-key-too-long",
         .span = widest.span,
         .message = fmt::format("the row key can reach {} bytes, and HBase refuses a write past {}",
                                format_count(most), format_count(kMaxRowKeyBytes)),
         .label = label});
  }
  const CellLayout::Estimate row = CellLayout(table).estimate();
  if (row.key_bytes <= check.threshold("long-row-key", "bytes")) return;
  const double repeated = row.key_bytes * row.cells;
  Finding finding{.rule = "long-row-key",
                  .span = widest.span,
                  .message = fmt::format("a row key of about {} bytes is stored again in every cell",
                                         format_count(row.key_bytes)),
                  .label = label,
                  .proof = {fmt::format(
                      "{} bytes x {} = {} of a row's {} ({}), for {} of values", format_count(row.key_bytes),
                      format_count(row.cells, "cell"), format_bytes(repeated), format_bytes(row.bytes),
                      format_percent(repeated / row.bytes), format_bytes(row.value_bytes))}};
  if (const std::optional<Estimate>& estimate = check.plan.estimate) {
    finding.proof.push_back(fmt::format("over {} rows that is {} of keys, before compression",
                                        format_count(estimate->rows),
                                        format_bytes(estimate->rows * repeated)));
  }
  check.report(std::move(finding));
}

}  // namespace hbplan
