#include "report/sections/design.h"

#include "base/expect.h"
#include "base/units.h"
#include "key/part_traits.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

std::string describe_width(const Width& width) {
  if (width.is_fixed()) return format_count(width.least, "byte");
  return width.most ? "up to " + format_count(*width.most, "byte") : "any width";
}

KeyFigure key_figure(const Review& review) {
  using Kind = KeyFigure::Part::Kind;
  const RowKey& key = review.table.row_key;
  KeyFigure figure{.has_example = review.replay && !review.replay->first_key.empty()};
  for (size_t i = 0; i < key.parts.size(); ++i) {
    const KeyPart& part = key.parts[i];
    const Width width = width_of(part, review.table.fields);
    if (i > 0 && !key.separator.empty())
      figure.parts.push_back({.size = key.separator.size(), .bytes = key.separator});
    const Bytes bytes = figure.has_example ? review.replay->first_key[i] : Bytes();
    figure.parts.push_back({.name = describe(part, review.table.fields),
                            .width = describe_width(width),
                            .kind = part.value() != nullptr ? Kind::field
                                    : part.is_constant()    ? Kind::fixed
                                                            : Kind::derived,
                            .size = figure.has_example ? bytes.size() : width.typical,
                            .bytes = bytes});
  }
  return figure;
}

std::string describe_order(const QueryPlan& plan) {
  switch (plan.ordering) {
    case Ordering::free: return ", in the order asked for";
    case Ordering::reverse_scan: return ", run in reverse for the order";
    case Ordering::merge: return ", merged for the order";
    case Ordering::sort: return ", then sorted by the client";
    case Ordering::not_asked: break;
  }
  return "";
}

}  // namespace

void add_row_key(const Review& review, Document& document) {
  const Table& table = review.table;
  expect(table.has_key());
  Section& section = document.add_section("Row key");
  section.figures.emplace_back(key_figure(review));
  const Bytes& separator = table.row_key.separator;
  section.item("parts",
               describe(table.row_key, table.fields) +
                   (separator.empty() ? "" : fmt::format(", joined by '{}'", to_string_binary(separator))));
  const CellLayout::Estimate row = CellLayout(table).estimate();
  std::string cost = fmt::format("{}{}, stored again in every cell ({} a record)",
                                 width_of(table.row_key, table.fields).is_fixed() ? "" : "about ",
                                 format_count(row.key_bytes, "byte"), format_count(row.cells));
  // Where cells were stored, the report has the key's measured share instead.
  if (!review.replay || !review.replay->stored)
    cost += fmt::format(": {} of a row's estimated {}", format_percent(row.key_bytes * row.cells / row.bytes),
                        format_bytes(row.bytes));
  section.item("cost", cost);
}

void add_queries(const Review& review, Document& document) {
  Section& section = document.add_section("Queries");
  for (size_t i = 0; i < review.queries.size(); ++i) {
    const QueryPlan& plan = review.queries[i];
    std::vector<std::string> filters;
    for (const FieldId id : plan.filters) filters.push_back(review.table.fields[id].name);
    section.item(review.table.queries[i].name,
                 describe(plan) + (filters.empty() ? "" : ", filtered on " + list_in_prose(filters)) +
                     describe_order(plan));
    if (!plan.start.empty()) section.item("", (plan.is_get() ? "key    " : "start  ") + plan.start);
    if (!plan.stop.empty()) section.item("", "stop   " + plan.stop);
  }
}

void add_plan(std::string title, const Plan& plan, Document& document) {
  Section& section = document.add_section(std::move(title));
  if (!plan.is_known()) {
    section.item("not planned", plan.obstacle.message).item("help", plan.obstacle.help);
    return;
  }
  section.item(format_count(plan.regions.size(), "region"), plan.method);
  for (const PlanStep& step : plan.arithmetic) section.item(step.name, step.text);
  for (const std::string& caveat : plan.caveats) section.item("caveat", caveat);
}

}  // namespace hbplan
