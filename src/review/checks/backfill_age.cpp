// Cells of a backfill whose own timestamps are older than their family's TTL.
#include <algorithm>

#include "base/units.h"
#include "review/replay_checks.h"

namespace hbplan {
namespace {

struct Expiry {
  double share = 0;  // Of the backfill's cells.
  std::string proof;
};

Expiry judge_by_volume(const Table& table, int64_t ttl_ms) {
  const Workload& workload = table.workload;
  if (!workload.rows_per_day || table.fields[workload.timestamp->value.field].type != FieldType::time)
    return {};
  const double days = workload.backfill->rows / *workload.rows_per_day;
  return {
      1 - static_cast<double>(ttl_ms) / kDayMs / days,
      fmt::format("at {} a day, the backfill's {} go back {}", format_count(*workload.rows_per_day, "row"),
                  format_count(workload.backfill->rows, "row"), format_count(days, "day"))};
}

// Generated times prove nothing about age, unless the spec gives their range.
Expiry judge_by_sample(const Table& table, const Replay& replay, int64_t ttl_ms) {
  const Field& field = table.fields[table.workload.timestamp->value.field];
  if (!replay.forecast || !replay.forecast->backfill || (replay.is_generated && !(field.min && field.max)))
    return {};
  const std::vector<int64_t>& ages = replay.forecast->backfill->ages_ms;
  const auto expired = std::ranges::count_if(ages, [&](int64_t age) { return age > ttl_ms; });
  return {static_cast<double>(expired) / static_cast<double>(ages.size()),
          fmt::format("the sample's oldest `{}` will be at least {} old", field.name,
                      format_duration(std::ranges::max(ages)))};
}

}  // namespace

void check_backfill_age(const Check& check, const Replay& replay) {
  const Table& table = check.table;
  if (!table.workload.backfill || !table.workload.timestamp) return;
  // `timestamp-defeats-ttl` judges a time in any other form.
  const FieldPart& stamp = table.workload.timestamp->value;
  if (stamp.unit != TimeUnit::ms || stamp.format || stamp.descending ||
      std::ranges::count(check.findings, "timestamp-defeats-ttl", &Finding::rule) > 0)
    return;
  for (const Family& family : table.families) {
    const int64_t ttl = family.attributes.number("TTL");
    // MIN_VERSIONS keeps the newest cells at any age.
    if (ttl == kForever || family.attributes.number("MIN_VERSIONS") > 0) continue;
    const Expiry expiry =
        std::ranges::max(judge_by_volume(table, ttl * kSecondMs),
                         judge_by_sample(table, replay, ttl * kSecondMs), {}, &Expiry::share);
    if (expiry.share <= 0 || expiry.share < check.threshold("backfill-past-ttl", "share")) continue;
    check.report(
        {.rule = "backfill-past-ttl",
         .span = table.workload.timestamp->span,
         .message = fmt::format("{} of the backfill's cells in `{}` are past its TTL of {} when loaded",
                                format_percent(expiry.share), family.name, format_duration(ttl * kSecondMs)),
         .proof = {expiry.proof}});
  }
}

}  // namespace hbplan
