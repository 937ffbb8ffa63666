// The checks that need a replay, one file of checks/ for each subject.
#pragma once

#include "lint/checks.h"
#include "replay/replay.h"

namespace hbplan {

// Adds what the replay measured, and takes out the earlier findings that it disproves or says better.
void lint_replay(const Table& table, const Plan& plan, const Replay& replay, const RuleBook& rules,
                 Findings& findings);

void check_write_skew(const Check& check, const Replay& replay);
void check_stored_rows(const Check& check, const Replay& replay);
void check_forecast(const Check& check, const Replay& replay);
void check_backfill_age(const Check& check, const Replay& replay);

}  // namespace hbplan
