#include "report/sections/design.h"

#include <array>

#include "base/units.h"
#include "key/part_traits.h"
#include "report/findings_text.h"
#include "report/sections/advice.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

void write_key(const Review& review, Page& page) {
  const Table& table = review.table;
  page.heading("Row key");
  const Bytes& separator = table.row_key.separator;
  page.item("parts",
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
  page.item("cost", cost);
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

void write_queries(const Review& review, Page& page) {
  page.heading("Queries");
  for (size_t i = 0; i < review.queries.size(); ++i) {
    const QueryPlan& plan = review.queries[i];
    std::vector<std::string> filters;
    for (const FieldId id : plan.filters) filters.push_back(review.table.fields[id].name);
    page.item(review.table.queries[i].name,
              describe(plan) + (filters.empty() ? "" : ", filtered on " + list_in_prose(filters)) +
                  describe_order(plan));
    if (!plan.start.empty()) page.item("", (plan.is_get() ? "key    " : "start  ") + plan.start);
    if (!plan.stop.empty()) page.item("", "stop   " + plan.stop);
  }
}

}  // namespace

void write_plan(const Plan& plan, Page& page) {
  if (!plan.is_known()) {
    page.item("not planned", plan.obstacle.message).item("help", plan.obstacle.help);
    return;
  }
  page.item(format_count(plan.regions.size(), "region"), plan.method);
  for (const std::string_view step : plan.arithmetic)
    page.item(step.substr(0, step.find(' ')), trim(step.substr(step.find(' '))));
  for (const std::string& caveat : plan.caveats) page.item("caveat", caveat);
}

std::string name_verdict(const Verdict& verdict) { return to_upper(name_of(verdict.kind)); }

void write_review(const Review& review, const TextOptions& options, Page& page) {
  constexpr std::array kStyles{Style::good, Style::error, Style::warning};
  page.add(review.table.name + ": ", Style::bold)
      .add(name_verdict(review.verdict), kStyles[static_cast<size_t>(review.verdict.kind)]);
  page.add(fmt::format(", {}. ", count_findings(review.findings))).wrapped(review.verdict.sentence);
  if (!review.findings.empty()) write_findings(review.findings, page.line());
  write_sections(review, options, page);
  if (review.replay) page.gap().line(kDisclaimer, Style::dim);
}

void write_sections(const Review& review, const TextOptions& options, Page& page) {
  if (options.design && review.table.has_key()) write_key(review, page);
  if (options.design || review.plan.basis != Plan::Basis::declared)
    write_plan(review.plan, page.heading("Splits"));
  if (options.design && !review.queries.empty()) write_queries(review, page);
  if (review.replay) write_replay(review, options, page);
  if (review.advice) write_advice_briefly(*review.advice, page);
  if (review.advice && options.detail) write_candidates(*review.advice, page);
}

}  // namespace hbplan
