#include "review/review.h"

#include "lint/engine.h"

namespace hbplan {

Review review_table(Spec spec, Sample* sample, const RuleBook& rules, const ReviewOptions& options) {
  Review review{.table = std::move(spec.table), .findings = std::move(spec.findings)};
  const Table& table = review.table;
  review.plan = plan_splits(table, sample);
  if (options.lint) lint_table(table, review.plan, rules, review.findings);
  if (table.has_key()) {
    for (const Query& query : table.queries) review.queries.push_back(plan_query(table, query));
  }
  if (sample != nullptr && table.has_key() && review.plan.is_known()) {
    review.replay = replay(table, review.plan.regions, *sample, {options.storage, skew_limits(rules)});
    lint_replay(table, review.plan, *review.replay, rules, review.findings);
  }
  rules.complete(review.findings);
  return review;
}

}  // namespace hbplan
