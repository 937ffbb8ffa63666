// What all the rules about hotspots share: their limits, their severity and some of their words.
#pragma once

#include "lint/rules.h"
#include "plan/server_skew.h"

namespace hbplan {

struct Check;

// `rule` has the thresholds `skew` and `warning_skew`.
SkewLimits skew_limits(const RuleBook& rules, std::string_view rule = "hot-range");

// Reports a hotspot in the writes. It is only a warning below the limit for an error, or in a quiet table.
void report_hotspot(const Check& check, Finding finding, double server_skew, const SkewLimits& limits);
void report_hotspot(const Check& check, Finding finding, double server_skew);

// Reports that the first part of the key rises or falls with time. `label` is shown under that part.
void report_rising_lead(const Check& check, std::string label);

// The fix for such a key. If the first part `is_date`, it has one value at a time, so hashing it would not
// help.
std::string cure_for_rising_key(const Table& table, bool is_date);

// "8 servers", "an assumed 8 servers": those that a table of so many regions uses.
std::string name_servers(const Table& table, size_t regions);

// "about 580 a second", "about 1,000 a day"
std::string name_rate(double per_day);

}  // namespace hbplan
