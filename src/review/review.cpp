#include "review/review.h"

#include "key/key_space.h"
#include "lint/engine.h"
#include "workload/key_list.h"

namespace hbplan {
namespace {

// Declared splits were chosen for real values. Made-up ones can try them only if the spec says how they fall.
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
  if (!review.plan.is_known()) {
    review.plan = plan_splits(table, sample.get());
    review.plan.caveats = {
        "These splits fit only the generated keys: `splits` and `ddl` need a real sample."};
  }
  if (review.plan.is_known()) review.replay = replay(table, review.plan.regions, *sample, options);
}

}  // namespace

Review review_table(Spec spec, Sample* sample, const RuleBook& rules, const ReviewOptions& options) {
  Review review{.table = std::move(spec.table), .findings = std::move(spec.findings)};
  const Table& table = review.table;
  const bool advises = options.advice && sample != nullptr && !table.fields.empty();
  if (advises) sample->keep();
  review.plan = plan_splits(table, sample);
  if (options.lint) lint_table(table, review.plan, rules, review.findings);
  if (sample != nullptr && takes_key_list(table)) {
    review.table = with_listed_keys(std::move(review.table));
    review.plan = plan_splits(table, sample);
  }
  if (table.has_key()) {
    for (const Query& query : table.queries) review.queries.push_back(plan_query(table, query));
  }
  const ReplayOptions replay_options{options.storage, skew_limits(rules)};
  if (sample != nullptr && table.has_key() && review.plan.is_known()) {
    review.replay = replay(table, review.plan.regions, *sample, replay_options);
  } else if (sample == nullptr && table.has_key() && options.generate && can_try_splits(table, review.plan)) {
    try {
      replay_generated(review, *options.generate, replay_options);
    } catch (const Error&) {
      // Values that cannot fit their key give no records, and then a rule has said why.
      if (review.findings.empty()) throw;
    }
  }
  if (review.replay) lint_replay(table, review.plan, *review.replay, rules, review.findings);
  if (advises) {
    review.advice = advise(table, *sample, {skew_limits(rules).hot});
  } else if (options.advice && options.generate && !table.has_key() && !table.queries.empty() &&
             !table.fields.empty()) {
    review.advice = advise(table, *open_generated_sample(table, *options.generate), {skew_limits(rules).hot});
  }
  rules.complete(review.findings);
  return review;
}

}  // namespace hbplan
