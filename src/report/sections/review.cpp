#include "report/sections/review.h"

#include "base/units.h"
#include "model/refusals.h"
#include "report/sections/advice.h"
#include "report/sections/design.h"
#include "report/sections/forecast.h"
#include "report/sections/writes.h"
#include "spec/splits_file.h"
#include "write/write_shell.h"

namespace hbplan {
namespace {

constexpr size_t kMostInlineSplits = 64;

std::vector<Summary::KeyNumber> key_numbers(const Review& review) {
  if (!review.replay) return {};
  const Replay& replay = *review.replay;
  const size_t regions = review.plan.regions.size();
  std::vector<Summary::KeyNumber> numbers{
      {format_count(replay.totals.records), replay.is_generated ? "generated records" : "records replayed"},
      {format_count(regions), regions == 1 ? "region" : "regions"}};
  if (regions > 1) {
    numbers.push_back({fmt::format("{:.2f}×", replay.spread.peak),
                       fmt::format("peak server skew, without random variation (an error from {:g})",
                                   replay.limits.error)});
  }
  if (replay.stored) numbers.push_back({format_count(replay.stored->rows), "rows stored"});
  if (replay.forecast && review.plan.estimate) {
    numbers.push_back(
        {format_bytes(review.plan.estimate->replicated_bytes), "forecast on disk, with replication"});
  }
  return numbers;
}

std::optional<TableCreation> plan_creation(const Review& review) {
  Findings refusals;
  check_refusals(review.table, refusals);
  if (!refusals.empty() || !review.plan.is_known()) return std::nullopt;
  const std::vector<Bytes>& splits = review.plan.regions.boundaries();
  TableCreation creation{.splits = write_splits_file(splits),
                         .split_count = splits.size(),
                         .has_many_splits = splits.size() > kMostInlineSplits};
  if (creation.has_many_splits && review.table.splits.kind != Splits::Kind::algorithm)
    creation.splits_file = "splits.txt";
  creation.script = write_shell_ddl(review.table, splits, creation.splits_file);
  while (creation.script.ends_with('\n')) creation.script.pop_back();
  return creation;
}

}  // namespace

Document review_document(const Review& review, const ReviewParts& parts) {
  Document document{.summary = Summary{.table = review.table.name,
                                       .verdict = review.verdict.kind,
                                       .sentence = review.verdict.sentence,
                                       .numbers = key_numbers(review)},
                    .findings = review.findings};
  if (parts.design && review.table.has_key()) add_row_key(review, document);
  if (parts.design || review.plan.basis != Plan::Basis::declared) add_plan("Splits", review.plan, document);
  if (parts.design && !review.queries.empty()) add_queries(review, document);
  if (review.replay) {
    add_writes(review, parts.every_region, document);
    if (review.replay->forecast) add_forecast(review, parts.detail, document);
    document.disclaimer =
        "Placement and bytes are measured on a local model. HBase's latency is not predicted.";
  }
  if (review.advice) add_advice_briefly(*review.advice, document);
  if (review.advice && parts.detail) add_candidates(*review.advice, document);
  if (parts.creation) document.creation = plan_creation(review);
  return document;
}

}  // namespace hbplan
