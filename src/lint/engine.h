// Runs the checks on a table. Findings come back as found; RuleBook::complete() finishes them.
#pragma once

#include "lint/rules.h"
#include "plan/planner.h"

namespace hbplan {

// All that the spec alone can show.
void lint_table(const Table& table, const Plan& plan, const RuleBook& rules, Findings& findings);

// Only what bears on the splits.
void lint_splits(const Table& table, const Plan& plan, const RuleBook& rules, Findings& findings);

// For a spec with faults: only what does not depend on the parts that could not be read.
void check_what_was_read(const Table& table, Findings& findings);

// Names the table in the findings from `first` on, and drops any finding that another says better.
void finish_checks(const Table& table, const RuleBook& rules, size_t first, Findings& findings);

}  // namespace hbplan
