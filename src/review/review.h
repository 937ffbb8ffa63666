// Everything that is known about one table, for a report to show.
#pragma once

#include <optional>
#include <vector>

#include "advise/advice.h"
#include "lint/rules.h"
#include "plan/planner.h"
#include "plan/query_plan.h"
#include "replay/replay.h"
#include "review/verdict.h"
#include "spec/read_spec.h"

namespace hbplan {

struct Review {
  Table table;
  Plan plan;
  std::vector<QueryPlan> queries;  // One for each of the table's, if it has a row key.
  std::optional<Replay> replay;    // Null with no sample or no row key.
  std::optional<Advice> advice;    // Null with no sample, and where it was not asked for.
  Findings findings;               // The worst first.
  Verdict verdict;
};

struct ReviewOptions {
  bool lint = true;  // Without it, only the replay is judged.
  bool storage = true;
  std::optional<SampleOptions> generate;  // With no sample, make one up where the spec says enough.
  bool advice = false;
};

// The spec must be whole, and `sample` may be null. Throws Error if the sample cannot be read.
Review review_table(Spec spec, Sample* sample, const RuleBook& rules, const ReviewOptions& options);

}  // namespace hbplan
