// Cells of a backfill whose own timestamps are older than their family's TTL.
#include <algorithm>

#include "base/units.h"
#include "lint/checks.h"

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

}  // namespace

void check_backfill_age(const Check& check, const Replay& /*replay*/) {
  const Table& table = check.table;
  if (!table.workload.backfill || !table.workload.timestamp) return;
  // `timestamp-defeats-ttl` judges a time in any other form.
  const FieldPart& stamp = table.workload.timestamp->value;
  if (stamp.unit != TimeUnit::ms || stamp.format || stamp.descending) return;
  for (const Family& family : table.families) {
    const int64_t ttl = family.attributes.number("TTL");
    // MIN_VERSIONS keeps the newest cells at any age.
    if (ttl == kForever || family.attributes.number("MIN_VERSIONS") > 0) continue;
    const Expiry expiry = judge_by_volume(table, ttl * kSecondMs);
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
