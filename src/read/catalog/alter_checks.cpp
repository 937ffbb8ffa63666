#include "read/catalog/alter_checks.h"

#include <algorithm>

#include "base/units.h"
#include "model/coprocessors.h"
#include "model/refusals.h"
#include "model/schema_changes.h"
#include "model/stored_form.h"

namespace hbplan {
namespace {

bool surely_changes(std::string_view option, const Table& before, const Table& after) {
  return !before.is_partial && !after.is_partial && before.options.text(option) != after.options.text(option);
}

}  // namespace

void refuse_without_reopening(const Table& before, const Table& after, Place place, Statement& statement) {
  const auto same_text = [](const auto& a, const auto& b) { return a.second.value == b.second.value; };
  std::string_view what;
  if (!after.is_partial && before.families.size() != after.families.size()) what = "the number of families";
  if (!std::ranges::equal(coprocessors_of(before.options), coprocessors_of(after.options), same_text))
    what = "coprocessors";
  for (const std::string_view option : {"REGION_REPLICATION", "REGION_MEMSTORE_REPLICATION"}) {
    if (surely_changes(option, before, after)) what = option;
  }
  if (!what.empty())
    statement.refuse("bad-argument", place, fmt::format("{} cannot change unless the regions reopen", what),
                     "remove REOPEN_REGIONS");
}

void refuse_while_enabled(const Table& before, const Table& after, Place place, Statement& statement) {
  if (must_disable_for_replicas(statement.version) && surely_changes("REGION_REPLICATION", before, after))
    statement.refuse("wrong-order", place,
                     "before 2.4, REGION_REPLICATION changes only while the table is disabled",
                     "put a `disable` before it, and an `enable` after it");
}

void report_dangers(const Table& before, const Table& after, Place place, Statement& statement) {
  for (const PartChanges& part : schema_changes(as_stored(before), as_stored(after))) {
    for (const Change& change : part.changes) {
      if (is_harmless(change.cost) || change.is_doubtful) continue;
      const Place at = change.span ? Place{change.span.offset, change.span.end()} : place;
      const Governs governs = change.attribute != nullptr ? change.attribute->governs : Governs::tuning;
      // Having to disable the table is no danger here: a script that does so does it on purpose.
      if (change.effect.ends_with(kDisablesTable)) continue;
      if (governs == Governs::expiry && change.cost == Cost::loses_data) {
        statement.report(
            "alter-shortens-ttl", at,
            fmt::format("cells of `{}` older than {} vanish at once, also those already written",
                        abbreviate(part.family), format_duration(part.edit.number("TTL") * kSecondMs)));
        continue;
      }
      const char* rule = change.cost == Cost::loses_data ? "alter-loses-data"
                         : change.cost == Cost::risky    ? "risky-alter"
                                                         : "unproven-alter";
      statement.report(rule, at, fmt::format("{}; {}", abbreviate(change.what, 120), change.effect));
    }
  }
}

}  // namespace hbplan
