// Runs the checks on a table. Findings come back as found; RuleBook::complete() finishes them.
#pragma once

#include "lint/rules.h"
#include "plan/planner.h"
#include "sim/replay.h"

namespace hbplan {

// All that the spec alone can show.
void lint_table(const Table& table, const Plan& plan, const RuleBook& rules, Findings& findings);

// Only what bears on the splits.
void lint_splits(const Table& table, const Plan& plan, const RuleBook& rules, Findings& findings);

// For a spec with faults: only what does not depend on the parts that could not be read.
void check_what_was_read(const Table& table, Findings& findings);

// What a replay measured. A measurement replaces an earlier finding that only predicted it.
void lint_replay(const Table& table, const Plan& plan, const Replay& replay, const RuleBook& rules,
                 Findings& findings);

SkewLimits skew_limits(const RuleBook& rules);

}  // namespace hbplan
