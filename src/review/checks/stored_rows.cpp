// What the store held after the replay: records lost or hidden, rows too large, and families with no cells.
#include <algorithm>

#include "base/units.h"
#include "lint/examples.h"
#include "review/replay_checks.h"

namespace hbplan {
namespace {

void check_lost_records(const Check& check, const Stored& stored, int64_t records) {
  if (stored.lost == 0 || check.table.workload.writes == Writes::upsert) return;
  Finding finding{
      .rule = "lost-records",
      .span = check.table.row_key.span,
      .message = fmt::format("the key keeps only {} of {}: {} ({}) {} overwritten",
                             format_count(records - stored.lost), format_count(records, "record"),
                             format_count(stored.lost),
                             format_percent(static_cast<double>(stored.lost) / static_cast<double>(records)),
                             stored.lost == 1 ? "is" : "are")};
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

// No sample is needed to see this, and a thin one hides it.
void check_room_for_records(const Check& check) {
  const std::optional<Estimate>& estimate = check.plan.estimate;
  if (!estimate || !estimate->room_for_records ||
      std::ranges::count(check.findings, "lost-records", &Finding::rule) > 0)
    return;
  check.report({.rule = "lost-records",
                .span = check.table.row_key.span,
                .message = fmt::format("the key has room for only {} of the {} that the table will take",
                                       format_count(*estimate->room_for_records),
                                       format_count(estimate->writes, "record")),
                .proof = {"that is how many keys the fields' declared values and ranges allow"}});
}

void check_hidden_puts(const Check& check, const Stored::Hidden& hidden) {
  if (hidden.puts == 0) return;
  const Stored::Hidden::Example& example = hidden.example;
  check.report(
      {.rule = "hidden-puts",
       .span = check.table.workload.timestamp->span,
       .message = fmt::format(
           "{} can never be read, because an earlier delete has the same timestamp or a newer one",
           format_count(hidden.puts, "put")),
       .proof = {fmt::format("record {} deletes {} at timestamp {}, and record {} then puts it at {}",
                             format_count(example.removal), show_key(example.key), example.removal_timestamp,
                             format_count(example.put), example.put_timestamp)}});
}

void check_row_size(const Check& check, const Stored& stored) {
  if (stored.largest_rows.empty()) return;
  const Stored::Row& seen = stored.largest_rows[0];
  const std::optional<Estimate>& estimate = check.plan.estimate;
  const bool grows = estimate && estimate->largest_row &&
                     estimate->largest_row->bytes > 1.1 * static_cast<double>(seen.bytes);
  const Estimate::Row row =
      grows ? *estimate->largest_row
            : Estimate::Row{seen.key, static_cast<double>(seen.cells), static_cast<double>(seen.bytes)};
  const double limit = check.threshold("large-row", "megabytes") * kMiB;
  if (row.bytes <= limit) return;
  Finding finding{
      .rule = "large-row",
      .span = check.table.row_key.span,
      .message = fmt::format("row {} {} {} in {}", show_key(row.key), grows ? "will grow to about" : "holds",
                             format_bytes(row.bytes), format_count(row.cells, "cell"))};
  if (grows && row.share > 0)
    finding.proof = {
        fmt::format("it takes {} of the writes, and is taken to keep that share at the declared volume",
                    format_percent(row.share))};
  finding.proof.emplace_back("a row is never split, so more regions or a better hash change nothing");
  if (row.bytes > kGiB) {
    finding.proof.emplace_back(
        "a get of it fails: it is past hbase.table.max.rowsize, which is 1 GiB by default");
  } else if (static_cast<double>(seen.bytes) <= limit) {
    // The size is only a forecast, and such a row could still be read.
    finding.severity = Severity::warning;
  }
  check.report(std::move(finding));
}

void check_unwritten_families(const Check& check, const Stored& stored) {
  const Table& table = check.table;
  // A list of keys has no values to put in any family.
  if (stored.cells == 0 || table.workload.lists_keys) return;
  std::vector<std::string> names;
  Span span;
  for (size_t i = 0; i < table.families.size(); ++i) {
    if (stored.families[i].files > 0) continue;
    names.push_back(fmt::format("`{}`", table.families[i].name));
    span = span.or_else(table.families[i].span);
  }
  if (names.empty()) return;
  check.report({.rule = "unwritten-family",
                .span = span,
                .message = fmt::format("no record writes to {} {}", names.size() == 1 ? "family" : "families",
                                       list_in_prose(names))});
}

}  // namespace

void check_stored_rows(const Check& check, const Replay& replay) {
  if (!replay.stored) return;
  // Collisions among generated records depend on the generator's guesses, so they prove nothing.
  if (!replay.is_generated) {
    check_lost_records(check, *replay.stored, replay.writes());
    check_unwritten_families(check, *replay.stored);
  }
  check_room_for_records(check);
  check_hidden_puts(check, replay.stored->hidden);
  check_row_size(check, *replay.stored);
}

}  // namespace hbplan
