#include "review/replay_checks.h"

#include <algorithm>

#include "lint/engine.h"

namespace hbplan {
namespace {

// The rules that need no sample assume that values are evenly used and that times rise. This drops their
// findings where the real records show otherwise.
void drop_disproved(const Table& table, const Plan& plan, const Replay& replay, Findings& findings) {
  const auto drop = [&](std::string_view rule) {
    std::erase_if(findings, [&](const Finding& finding) { return finding.rule == rule; });
  };
  const Spread& spread = replay.spread;
  if (replay.is_generated) return;
  if (replay.salts_stay_positive) drop("negative-salt");
  if (!spread.lead_moves_on && !spread.hotspot && !spread.records_needed && plan.regions.size() > 1)
    drop("rising-key");
  if (replay.limits.is_error(spread.peak) || (spread.records_needed && !replay.salts_stay_positive)) return;
  drop("uneven-splits");
  if (!spread.hotspot) drop("few-salt-values");
  if (plan.regions.size() >= server_count(table)) drop("too-few-buckets");
  if (std::ranges::count(replay.skew.writes, 0) == 0) {
    drop("unreachable-regions");
    drop("dead-region");
  }
  for (Finding& finding : findings) {
    if (finding.rule == "unreachable-regions") finding.severity = Severity::warning;
  }
}

}  // namespace

void lint_replay(const Table& table, const Plan& plan, const Replay& replay, const RuleBook& rules,
                 Findings& findings) {
  drop_disproved(table, plan, replay, findings);
  const size_t first = findings.size();
  for (const auto check : {check_write_skew, check_stored_rows, check_forecast, check_backfill_age})
    check({table, plan, rules, findings}, replay);
  finish_checks(table, rules, first, findings);
}

}  // namespace hbplan
