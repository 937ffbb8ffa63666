// Tells when a field that the spec calls a string or an int holds the date or the time of its record.
#pragma once

#include <optional>
#include <string_view>

#include "workload/field_probes.h"

namespace hbplan {

// For how long one value stays, or 0 for under a minute; null if the field is no such date.
// `keeps_rising` says that later values lie past the earlier ones.
std::optional<int64_t> period_as_date(const FieldProbes& probes, bool keeps_rising);

// Whether most values of a time field lie within a few weeks of their record's arrival, unlike a birthday.
bool is_time_of_arrival(const FieldProbes& probes);

// The longest of a day, an hour and a minute of which the time, or every value, is a whole number; else 0.
int64_t roundness_ms(int64_t time);
int64_t roundness_ms(const FieldProbes& probes, int64_t unit_ms = 1);

// Whether the text starts, after any letters, with a date of this century such as 20260301 or 2026-03-01.
bool starts_with_date(std::string_view text);

}  // namespace hbplan
