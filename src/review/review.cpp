#include "review/review.h"

#include <algorithm>

#include "key/key_space.h"
#include "lint/engine.h"
#include "review/replay_checks.h"
#include "workload/listed_keys.h"

namespace hbplan {
namespace {

// Declared splits were chosen for real values. Generated values can test them only if the spec says how the
// values are distributed.
bool can_try_splits(const Table& table, const Plan& plan) {
  if (plan.basis != Plan::Basis::declared || !table.workload.generate.fields.empty()) return true;
  constexpr double kDoubt = 0.1;
  const KeySpace space(table.row_key, table.fields);
  const size_t regions = plan.regions.size();
  for (size_t region = 0; region < regions; region += regions / 64 + 1) {
    const KeySpace::Share share = space.share(plan.regions.start(region), plan.regions.end(region));
    if (share.most - share.least > kDoubt / static_cast<double>(regions)) return false;
  }
  return true;
}

void replay_generated(Review& review, SampleOptions sample_options, const ReplayOptions& options) {
  const Table& table = review.table;
  sample_options.skip_bad_records = true;
  const std::unique_ptr<Sample> sample = open_generated_sample(table, sample_options);
  // If values cannot fit their key, no record can be generated. One of these rules has then said why.
  const bool is_explained = std::ranges::any_of(review.findings, [](const Finding& finding) {
    return finding.rule == "key-part-too-narrow" || finding.rule == "row-key-too-long";
  });
  if (is_explained) return;
  if (!review.plan.is_known()) {
    review.plan = plan_splits(table, sample.get());
    review.plan.caveats = {
        "These splits fit only the generated keys: `splits` and `ddl` need a real sample."};
  }
  if (review.plan.is_known()) review.replay = replay(table, review.plan, *sample, options);
}

// The estimate sees only part of a large sample, so it can miss the largest row. The store sees every row.
void allow_for_stored_rows(const Replay& replay, Estimate& estimate) {
  if (!replay.stored || replay.stored->largest_rows.empty() || !estimate.largest_row) return;
  const Stored::Row& row = replay.stored->largest_rows[0];
  if (static_cast<double>(row.bytes) > estimate.largest_row->bytes)
    estimate.largest_row = {row.key, static_cast<double>(row.cells), static_cast<double>(row.bytes)};
}

void add_replay(Review& review, Sample* sample, const RuleBook& rules, const ReviewOptions& options) {
  const Table& table = review.table;
  if (!table.has_key()) return;
  const ReplayOptions replaying{options.storage, skew_limits(rules),
                                rules.threshold("idle-regions", "share_of_mean")};
  if (sample != nullptr && review.plan.is_known()) {
    review.replay = replay(table, review.plan, *sample, replaying);
  } else if (sample == nullptr && options.generate && can_try_splits(table, review.plan)) {
    replay_generated(review, *options.generate, replaying);
  }
  if (!review.replay) return;
  if (review.plan.estimate) allow_for_stored_rows(*review.replay, *review.plan.estimate);
  lint_replay(table, review.plan, *review.replay, rules, review.findings);
}

// Without a sample, a key is advised only for a spec that has queries and no key yet.
void add_advice(Review& review, Sample* sample, const RuleBook& rules, const ReviewOptions& options) {
  const Table& table = review.table;
  const AdviceOptions advising{.limits = skew_limits(rules), .estimate = review.plan.estimate};
  if (sample != nullptr) {
    review.advice = advise(table, *sample, rules, advising);
  } else if (options.generate && !table.has_key() && !table.queries.empty()) {
    review.advice = advise(table, *open_generated_sample(table, *options.generate), rules, advising);
  }
}

void add_verdict(Review& review, const RuleBook& rules) {
  const std::optional<Finding> unproven = find_unproven(review, rules);
  if (unproven) review.findings.push_back(*unproven);
  rules.complete(review.findings);
  // Beside an error, the warning `unproven` would only distract: the design has to change first.
  const auto is_unproven = [](const Finding& finding) { return finding.rule == "unproven"; };
  if (!review.findings.empty() && review.findings[0].severity == Severity::error &&
      !is_unproven(review.findings[0]))
    std::erase_if(review.findings, is_unproven);
  review.verdict = reach_verdict(review, unproven);
}

}  // namespace

Review review_table(Spec spec, Sample* sample, const RuleBook& rules, const ReviewOptions& options) {
  Review review{.table = std::move(spec.table), .findings = std::move(spec.findings)};
  const Table& table = review.table;
  const bool advises = options.advice && !table.fields.empty();
  if (advises && sample != nullptr) sample->keep();
  const PlanOptions planning{.measures_size = options.storage};
  review.plan = plan_splits(table, sample, planning);
  if (options.lint) lint_table(table, review.plan, rules, review.findings);
  if (sample != nullptr && takes_key_list(table)) {
    review.table = with_listed_keys(std::move(review.table));
    review.plan = plan_splits(table, sample, planning);
  }
  if (table.has_key()) {
    for (const Query& query : table.queries) review.queries.push_back(plan_query(table, query));
  }
  add_replay(review, sample, rules, options);
  if (advises) add_advice(review, sample, rules, options);
  add_verdict(review, rules);
  return review;
}

}  // namespace hbplan
