// Reads one file of any kind that `lint` takes, and runs the checks on each of its tables.
#pragma once

#include <functional>

#include "lint/config.h"
#include "plan/planner.h"

namespace hbplan {

// Calls `visit` with each table, and with its plan if the table could be read whole. Returns the findings as
// found, none suppressed or completed yet. Throws Error if the file cannot be read at all.
Findings lint_source(const Source& source, const Config& config,
                     const std::function<void(Table& table, const Plan* plan)>& visit);

}  // namespace hbplan
