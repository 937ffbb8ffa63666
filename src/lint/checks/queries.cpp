// Whether the key answers each declared query, and at what price.
#include <algorithm>

#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"
#include "lint/examples.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

std::string name_fields(const Table& table, const std::vector<FieldId>& ids) {
  std::vector<std::string> names;
  for (const FieldId id : ids) names.push_back(fmt::format("`{}`", table.fields[id].name));
  return list_in_prose(names);
}

void check_full_scan(const Check& check, const Query& query, const QueryPlan& plan) {
  const Table& table = check.table;
  const std::optional<double> bytes = expected_bytes(check.plan);
  if (plan.kind != ReadKind::full_scan || plan.filters.empty() ||
      (query.per_second && *query.per_second < check.threshold("full-scan", "per_second")) ||
      (bytes && *bytes < check.threshold("full-scan", "size")))
    return;
  Finding finding{
      .rule = "full-scan",
      .span = query.span,
      .message = fmt::format("query `{}` has to scan the whole table", query.name),
      .proof = {fmt::format("the key is {}; no start row follows from {}",
                            describe(table.row_key, table.fields), name_fields(table, plan.filters))}};
  if (bytes && !query.limit) {
    finding.proof.push_back(
        fmt::format("each call reads about {} from disk{}", format_bytes(check.plan.estimate->bytes),
                    query.per_second ? fmt::format(", at {} calls a second", *query.per_second) : ""));
  }
  check.report(std::move(finding));
}

void check_fan_out(const Check& check, const Query& query, const QueryPlan& plan) {
  const Table& table = check.table;
  const auto reads = static_cast<double>(plan.fan_out);
  if (plan.kind == ReadKind::full_scan || plan.fan_out == 1) return;
  const bool is_too_wide = reads > check.threshold("too-wide-fan-out", "most");
  if (!is_too_wide && reads <= check.threshold("wide-fan-out", "most")) return;
  const KeyPart& salt =
      table.row_key.parts[std::ranges::find(plan.uses, PartUse::each_bucket) - plan.uses.begin()];
  std::vector<FieldId> unknown = salt.inputs();
  std::erase_if(unknown, [&](FieldId id) { return std::ranges::count(query.equals, id) > 0; });
  Finding finding{
      .rule = is_too_wide ? "too-wide-fan-out" : "wide-fan-out",
      .span = query.span,
      .message = fmt::format("each call of query `{}` is {} and a merge", query.name, describe(plan)),
      .proof = {fmt::format("{} depends on {}, which the reader does not know", describe(salt, table.fields),
                            unknown.empty() ? "chance" : name_fields(table, unknown))}};
  if (query.per_second) {
    finding.proof.push_back(fmt::format("{} calls a second become {} requests", *query.per_second,
                                        format_count(*query.per_second * reads)));
  }
  if (!query.equals.empty() && !plan.is_get()) {
    finding.help = fmt::format("hash {} alone, and it is one scan; or use fewer buckets (changes key bytes)",
                               name_fields(table, query.equals));
  }
  check.report(std::move(finding));
}

void check_overlap(const Check& check, const Query& query, const QueryPlan& plan) {
  const Table& table = check.table;
  if (!plan.overlap || plan.overlap->behind_hash || plan.kind == ReadKind::full_scan) return;
  const size_t index = plan.overlap->part;
  const FieldPart* part = table.row_key.parts[index].value();
  if (part == nullptr) return;
  const auto pairs = extension_pairs(table.fields[part->field], terminator_of(table.row_key, index));
  if (pairs.empty()) return;
  // Up to the part, the key of the value asked for is where its scan starts.
  Table head = table;
  head.row_key.parts.resize(index + 1);
  const ExampleRecord base(table), start(head);
  for (const auto& [asked, other] : pairs) {
    const ExampleRecord own = base.with(part->field, asked), neighbour = base.with(part->field, other);
    const auto prefix = start.with(part->field, asked).key(), key = neighbour.key();
    if (!prefix || !key || !own.key() || !key->starts_with(*prefix) || !own.key()->starts_with(*prefix))
      continue;
    return check.report({.rule = "prefix-overlap",
                         .span = table.row_key.parts[index].span,
                         .message = fmt::format("query `{}` also reads the rows of other values of `{}`",
                                                query.name, table.fields[part->field].name),
                         .label = "one value can be the start of another",
                         .proof = {fmt::format("{} ({}) and {} ({}) both start with {}", show_key(*own.key()),
                                               own.describe({part->field}), show_key(*key),
                                               neighbour.describe({part->field}), show_key(*prefix))},
                         .fix = end_part_clearly(table, index)});
  }
}

// A part that scrambles the field which a query wants in order. Returns whether it found one.
bool check_part_order(const Check& check, const Query& query, const QueryPlan& plan) {
  const Table& table = check.table;
  for (const KeyPart& where : table.row_key.parts) {
    const FieldPart* part = where.value();
    if (part == nullptr || order_of(*part, table.fields) != SortOrder::none) continue;
    const bool is_needed =
        (query.range == part->field && std::ranges::count(plan.filters, part->field) > 0) ||
        (plan.ordering == Ordering::sort && query.order->field == part->field);
    if (!is_needed || part->reverse) continue;
    // A missing pad and a subtraction gone negative have rules of their own.
    const auto is_here = [&](const Finding& f) {
      return f.span.file == where.span.file && f.span.offset == where.span.offset;
    };
    if (std::ranges::any_of(check.findings, is_here)) return true;
    std::string proof = show_disorder(table, *part);
    if (proof.empty()) continue;
    const std::string& name = table.fields[part->field].name;
    check.report(
        {.rule = "unordered-part",
         .span = where.span,
         .message = fmt::format("keys do not sort by `{}`, but query `{}` relies on that", name, query.name),
         .proof = {std::move(proof)},
         .help = part->format
                     ? "put the largest unit first, each padded, as in yyyyMMddHH (changes key bytes)"
                     : "use `encoding: ordered_int64`, which sorts negative numbers first "
                       "(changes key bytes)"});
    return true;
  }
  return false;
}

void check_history(const Check& check, const Query& query, const QueryPlan& plan) {
  const Table& table = check.table;
  const std::optional<Estimate>& estimate = check.plan.estimate;
  if (!filters_whole_history(table, query, plan) ||
      (estimate && estimate->rows < check.threshold("growing-read", "rows")))
    return;
  const std::string& time = table.fields[*query.range].name;
  check.report(
      {.rule = "growing-read",
       .span = query.span,
       .message =
           fmt::format("query `{}` reads the whole history{} to return one range of `{}`", query.name,
                       query.equals.empty() ? "" : " of its " + name_fields(table, query.equals), time),
       .proof = {fmt::format(
           "in the key, `{}` comes after {}, which the reader does not know", time,
           describe(table.row_key.parts[std::min(plan.uses.size(), table.row_key.parts.size() - 1)],
                    table.fields))},
       .help = fmt::format(
           "put `{}`, or its hour or day, straight after the fields that the query gives (changes key bytes)",
           time)});
}

void check_sort(const Check& check, const Query& query, const QueryPlan& plan) {
  if (plan.ordering != Ordering::sort || !query.limit || plan.is_get()) return;
  if (plan.kind == ReadKind::full_scan && !plan.filters.empty()) return;
  const Table& table = check.table;
  Finding finding{.rule = "read-all-to-sort",
                  .span = query.order->span,
                  .message = fmt::format("query `{}` has to read and sort all its rows to return {}",
                                         query.name, format_count(*query.limit))};
  if (plan.unordered_part) {
    finding.proof = {fmt::format("rows come in the order of {}, not of `{}`",
                                 describe(table.row_key.parts[*plan.unordered_part], table.fields),
                                 table.fields[query.order->field].name)};
  }
  check.report(std::move(finding));
}

}  // namespace

bool filters_whole_history(const Table& table, const Query& query, const QueryPlan& plan) {
  return query.range && table.fields[*query.range].rises() && table.row_key.holds(*query.range) &&
         plan.kind != ReadKind::full_scan && std::ranges::count(plan.filters, *query.range) > 0;
}

void check_queries(const Check& check) {
  for (size_t i = 0; i < check.queries.size(); ++i) {
    const Query& query = check.table.queries[i];
    const QueryPlan& plan = check.queries[i];
    check_fan_out(check, query, plan);
    check_overlap(check, query, plan);
    if (check_part_order(check, query, plan)) continue;
    check_full_scan(check, query, plan);
    check_sort(check, query, plan);
    check_history(check, query, plan);
  }
}

}  // namespace hbplan
