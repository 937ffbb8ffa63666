// The volume that a spec declares, and how long its table is looked at.
#pragma once

#include <optional>

#include "spec/table.h"

namespace hbplan {

// Null where the family keeps its rows for ever: it has no TTL, or MIN_VERSIONS keeps every row.
std::optional<double> days_kept(const Family& family);

// `workload.days`, or else a year; with a TTL, long enough for the table to settle.
double days_to_simulate(const Table& table);

// `rows_per_day`, or `rows` spread over the days simulated.
std::optional<double> declared_writes_per_day(const Table& table);

}  // namespace hbplan
