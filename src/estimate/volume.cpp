#include "estimate/volume.h"

#include <algorithm>
#include <cmath>

#include "storage/settings.h"

namespace hbplan {

std::optional<double> days_kept(const Family& family) {
  const RetentionRules rules = retention_rules(family);
  if (rules.ttl_ms == 0 || rules.min_versions > 0) return std::nullopt;
  return static_cast<double>(rules.ttl_ms) / kDayMs;
}

double days_to_simulate(const Table& table) {
  constexpr double kYear = 365;
  // Expired cells can wait a week and a half for a major compaction.
  constexpr double kSettlingDays = 14;
  if (table.workload.days) return static_cast<double>(*table.workload.days);
  double days = 0;
  for (const Family& family : table.families) {
    const std::optional<double> kept = days_kept(family);
    days = std::max(days, kept ? std::ceil(2 * *kept) + kSettlingDays : kYear);
  }
  return std::min(days, 10 * kYear);
}

std::optional<double> declared_writes_per_day(const Table& table) {
  const Workload& workload = table.workload;
  if (workload.rows_per_day > 0) return workload.rows_per_day;
  if (workload.rows <= 0) return std::nullopt;
  double longest = 0;
  for (const Family& family : table.families) {
    const int64_t ttl = retention_rules(family).ttl_ms;
    longest = std::max(longest, ttl > 0 ? static_cast<double>(ttl) / kDayMs : INFINITY);
  }
  return *workload.rows / std::min(longest, days_to_simulate(table));
}

}  // namespace hbplan
