// The commands that bulk-load a table: ImportTsv, then completebulkload.
#pragma once

#include "forecast/backfill_plan.h"

namespace hbplan {

// Sets the plan's `input`, `commands` and `ages_ms`. The excerpt shows which bytes the keys and values hold.
void add_backfill_commands(const Table& table, const Excerpt& excerpt, BackfillPlan& plan);

}  // namespace hbplan
