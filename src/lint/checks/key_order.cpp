// Where time stands in the key, and which way it runs.
#include <algorithm>

#include "key/part_traits.h"
#include "lint/checks.h"
#include "plan/query_plan.h"
#include "workload/key_list.h"

namespace hbplan {
namespace {

void check_order_of(const Check& check, const Query& query) {
  const Table& table = check.table;
  if (!query.order || !query.order->descending || plan_query(table, query).ordering != Ordering::reverse_scan)
    return;
  const auto holds_it = [&](const KeyPart& part) {
    return part.as<FieldPart>() != nullptr && part.as<FieldPart>()->field == query.order->field;
  };
  const auto part = std::find_if(table.row_key.parts.rbegin(), table.row_key.parts.rend(), holds_it);
  // A subtraction gone negative has a finding of its own.
  if (part == table.row_key.parts.rend() || part->as<FieldPart>()->descending) return;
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

std::string cure_for_rising_key(const Table& table) {
  const KeyPart& lead = table.row_key.parts[std::min(table.row_key.lead(), table.row_key.parts.size() - 1)];
  const std::vector<FieldId> inputs = lead.inputs();
  if (inputs.empty() || scatters(lead))
    return "hash a field that has many values at any one moment, such as an id (changes key bytes)";
  if (has_listed_keys(table)) {
    return "put a few hex digits of the key's hash in front of it, which keeps gets and loses scans by "
           "range; to compare keys, declare the records' `fields` and run `hbplan advise`";
  }
  const Field& field = table.fields[inputs[0]];
  if (field.type != FieldType::time) {
    return fmt::format(
        "put `{{hash: [{0}], length: 4}}` first, or write `{{field: {0}, reverse: true}}`: both keep gets "
        "and lose scans by range",
        field.name);
  }
  return "lead with a hash of the id that reads ask for; if reads go by time alone, lead with a salt and "
         "scan every bucket";
}

void check_rising_lead(const Check& check) {
  const Table& table = check.table;
  if (table.row_key.lead() == table.row_key.parts.size()) return;
  const KeyPart& lead = table.row_key.parts[table.row_key.lead()];
  const bool is_declared = rises(lead, table.fields);
  if (!is_declared && !check.plan.key_drifts) return;
  const std::string& name = table.fields[lead.inputs().at(0)].name;
  check.report({.rule = "rising-key",
                .span = lead.span,
                .message = fmt::format(
                    "`{}` leads the key and keeps moving on, so one region takes every new write", name),
                .label = is_declared ? "only rises" : "rises or falls through the sample",
                .proof = {"no choice of splits helps: future keys lie beyond the last boundary, however even "
                          "the totals look"},
                .help = cure_for_rising_key(table)});
}

void check_newest_first(const Check& check) {
  for (const Query& query : check.table.queries) check_order_of(check, query);
}

}  // namespace hbplan
