#include "report/review_text.h"

#include "base/units.h"
#include "key/part_traits.h"
#include "report/advice_text.h"
#include "report/findings_text.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

void write_key(const Table& table, Page& page) {
  page.heading("Row key");
  const Bytes& separator = table.row_key.separator;
  page.item("parts",
            describe(table.row_key, table.fields) +
                (separator.empty() ? "" : fmt::format(", joined by '{}'", to_string_binary(separator))));
  const CellLayout::Estimate row = CellLayout(table).estimate();
  page.item("cost",
            fmt::format("{}{} bytes, stored in each of {}: {} of a row's estimated {}",
                        width_of(table.row_key, table.fields).is_fixed() ? "" : "about ",
                        format_count(row.key_bytes), format_count(row.cells, "cell"),
                        format_percent(row.key_bytes * row.cells / row.bytes), format_bytes(row.bytes)));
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

std::string describe_verdict(const Review& review) {
  if (!review.replay)
    return review.table.has_key() ? "No workload was replayed: give one with --sample."
                                  : "There is no row key, so no workload was replayed.";
  const Replay& replay = *review.replay;
  switch (replay.diagnosis.verdict) {
    case Verdict::even:
      if (replay.skew.typical_window > replay.limits.hot)
        return "The sample is too small to tell a hotspot from chance.";
      return fmt::format("Writes are even over {}.", format_count(review.plan.regions.size(), "region"));
    case Verdict::hot_range: return "A hot range: the splits put too many writes in one region.";
    case Verdict::moving_hotspot:
      return replay.skew.total <= replay.limits.hot
                 ? "A moving hotspot: totals look even, but one region at a time takes the writes."
                 : "A moving hotspot: one region at a time takes the writes.";
    case Verdict::hot_value: return "A hot value: one value overloads its region, and no split can help.";
    case Verdict::idle_regions: return "Idle regions: no region is hot, but some get next to no writes.";
    case Verdict::one_region: break;
  }
  return "The table is one region, so one server takes every write.";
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

std::string verdict_sentence(const Review& review) {
  const bool is_generated = review.replay && review.replay->is_generated;
  return describe_verdict(review) + (is_generated ? " The workload is generated from the spec." : "");
}

void write_review(const Review& review, const TextOptions& options, Page& page) {
  page.add(review.table.name + ": ", Style::bold)
      .add(options.failed ? "FAIL" : "PASS", options.failed ? Style::error : Style::good);
  page.add(fmt::format(", {}. ", count_findings(review.findings))).wrapped(verdict_sentence(review));
  if (!review.findings.empty()) write_findings(review.findings, page.line());
  write_sections(review, options, page);
  if (review.replay) page.gap().line(kDisclaimer, Style::dim);
}

void write_sections(const Review& review, const TextOptions& options, Page& page) {
  if (options.design && review.table.has_key()) write_key(review.table, page);
  if (options.design || review.plan.basis != Plan::Basis::declared)
    write_plan(review.plan, page.heading("Splits"));
  if (options.design && !review.queries.empty()) write_queries(review, page);
  if (review.replay) write_replay(review, options, page);
  if (review.advice) write_advice_briefly(*review.advice, page);
  if (review.advice && options.detail) write_candidates(*review.advice, page);
}

}  // namespace hbplan
