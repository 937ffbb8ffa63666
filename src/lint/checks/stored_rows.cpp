// What the store held after the replay: records lost to their keys, and rows too large.
#include "base/units.h"
#include "lint/checks.h"
#include "lint/examples.h"

namespace hbplan {
namespace {

void check_lost_records(const Check& check, const Stored& stored, int64_t records) {
  if (stored.overwritten == 0 || check.table.workload.writes == Writes::upsert) return;
  Finding finding{
      .rule = "lost-records",
      .span = check.table.row_key.span,
      .message = fmt::format(
          "the key keeps only {} of {}: {} ({}) {} overwritten", format_count(records - stored.overwritten),
          format_count(records, "record"), format_count(stored.overwritten),
          format_percent(static_cast<double>(stored.overwritten) / static_cast<double>(records)),
          stored.overwritten == 1 ? "is" : "are")};
  for (const Stored::Collision& collision : stored.collisions) {
    finding.proof.push_back(
        fmt::format("{} records share {}", format_count(collision.records), show_key(collision.key)));
    if (&collision != stored.collisions.data()) continue;
    for (const auto* record : {&collision.lost, &collision.survivor}) {
      finding.proof.push_back(fmt::format("  record {} {} {}", format_count(record->number),
                                          record == &collision.lost ? "(lost)" : "(kept)", record->cells));
    }
  }
  check.report(std::move(finding));
}

void check_row_sizes(const Check& check, const Stored& stored) {
  if (stored.largest_rows.empty()) return;
  const Stored::Row& row = stored.largest_rows[0];
  if (static_cast<double>(row.bytes) <= check.threshold("large-row", "megabytes") * kMiB) return;
  Finding finding{.rule = "large-row",
                  .span = check.table.row_key.span,
                  .message = fmt::format("row {} holds {} in {}", show_key(row.key), format_bytes(row.bytes),
                                         format_count(row.cells, "cell")),
                  .proof = {"a row is never split, so more regions or a better hash change nothing"}};
  if (row.bytes > kGiB)
    finding.proof.emplace_back(
        "a get of it fails: it is past hbase.table.max.rowsize, which is 1 GiB by default");
  check.report(std::move(finding));
}

}  // namespace

void check_stored_rows(const Check& check, const Replay& replay) {
  if (!replay.stored) return;
  // Generated records collide as often as the generator's guesses make them.
  if (!replay.is_generated) check_lost_records(check, *replay.stored, replay.writes());
  check_row_sizes(check, *replay.stored);
}

}  // namespace hbplan
