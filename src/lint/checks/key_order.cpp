// Where time stands in the key, and which way it runs.
#include <algorithm>

#include "key/part_traits.h"
#include "lint/checks.h"
#include "plan/query_plan.h"

namespace hbplan {
namespace {

void check_order_of(const Check& check, const Query& query) {
  const Table& table = check.table;
  if (!query.order || !query.order->descending || plan_query(table, query).ordering != Ordering::reverse_scan)
    return;
  const auto holds_it = [&](const KeyPart& part) { return part.value_of(query.order->field) != nullptr; };
  const auto part = std::find_if(table.row_key.parts.rbegin(), table.row_key.parts.rend(), holds_it);
  // A subtraction gone negative has a finding of its own.
  if (part == table.row_key.parts.rend() || part->value()->descending) return;
  const std::string& name = table.fields[query.order->field].name;
  check.report(
      {.rule = "oldest-first",
       .span = part->span,
       .message =
           fmt::format("query `{}` wants the newest rows first, and the key puts them last", query.name),
       .label = "ascending",
       .proof = {"it must scan in reverse, which seeks back for every row, or read all the rows to "
                 "reach the last"},
       .help = fmt::format("write `{{field: {}, descending: true}}` (changes key bytes)", name),
       .fix = part->span.text() != name
                  ? std::nullopt
                  : std::optional(Fix{{{part->span, fmt::format("{{field: {}, descending: true}}", name)}},
                                      Fix::Risk::changes_key_bytes})});
}

}  // namespace

void check_rising_lead(const Check& check) {
  const Table& table = check.table;
  if (table.row_key.lead() == table.row_key.parts.size()) return;
  const KeyPart& lead = table.row_key.lead_part();
  const std::optional<Estimate>& estimate = check.plan.estimate;
  // A sample may have shown that a time, such as a birthday, does not follow the clock.
  const bool is_declared =
      rises(lead, table.fields) && (!estimate || estimate->motions[lead.inputs()[0]].moves_on);
  if (is_declared || check.plan.key_drifts)
    report_rising_lead(check, is_declared ? "only rises" : "moves on through the sample");
}

void check_newest_first(const Check& check) {
  for (const Query& query : check.table.queries) check_order_of(check, query);
}

}  // namespace hbplan
