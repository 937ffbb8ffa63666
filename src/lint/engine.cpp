#include "lint/engine.h"

#include <algorithm>
#include <array>

#include "lint/checks.h"
#include "lint/pattern.h"
#include "model/refusals.h"

namespace hbplan {
namespace {

constexpr std::array kChecks{
    check_family_balance, check_key_length, check_key_numbers,  check_key_collisions, check_rising_lead,
    check_newest_first,   check_salts,      check_live_regions, check_queries,        check_time_units,
    check_compression,    check_split_fit,  check_split_policy, check_region_count,   check_setting_names};

// Where the first rule has a finding, the second would say the same again.
constexpr auto kSaidBetterBy = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"too-many-families", "many-families"},
    {"moving-hotspot", "rising-key"},
    {"moving-hotspot", "too-few-buckets"},
    {"moving-hotspot", "buckets-out-of-step"},
    {"salt-without-splits", "no-presplit"},
    {"unreachable-regions", "hot-range"},
    {"unreachable-regions", "idle-regions"},
    {"dead-region", "idle-regions"},
    {"uneven-splits", "hot-range"},
});

void drop_repeats(const RuleBook& rules, Findings& findings) {
  for (const auto& pair : kSaidBetterBy) {
    const auto better = std::ranges::find(findings, pair.first, &Finding::rule);
    if (better == findings.end() || !rules[pair.first].enabled) continue;
    // A check can lower a finding's severity. Such a finding must not replace a more severe one.
    const Severity severity = better->severity;
    std::erase_if(findings, [&](const Finding& f) {
      return f.rule == pair.second && std::min(f.severity, rules[f.rule].severity) <= severity;
    });
  }
}

void name_the_table(const Table& table, size_t first, Findings& findings) {
  for (size_t i = first; i < findings.size(); ++i) {
    findings[i].table = table.name;
    findings[i].span = findings[i].span.or_else(table.span);
  }
}

}  // namespace

void lint_table(const Table& table, const Plan& plan, const RuleBook& rules, Findings& findings) {
  const size_t first = findings.size();
  check_refusals(table, findings);
  std::vector<QueryPlan> queries;
  for (size_t i = 0; table.has_key() && i < table.queries.size(); ++i)
    queries.push_back(plan_query(table, table.queries[i]));
  for (const auto check : kChecks) check({table, plan, rules, findings, queries});
  for (const Rule* rule : rules.declarative())
    rule->pattern->run({table, plan, queries}, rule->thresholds, rule->id, rule->summary, findings);
  finish_checks(table, rules, first, findings);
}

void lint_splits(const Table& table, const Plan& plan, const RuleBook& rules, Findings& findings) {
  const size_t first = findings.size();
  for (const auto check : {check_rising_lead, check_live_regions, check_split_fit, check_region_count})
    check({table, plan, rules, findings});
  name_the_table(table, first, findings);
}

void check_what_was_read(const Table& table, Findings& findings) {
  Findings refusals;
  check_refusals(table, refusals);
  const size_t first = findings.size();
  std::copy_if(refusals.begin(), refusals.end(), std::back_inserter(findings),
               [](const Finding& f) { return f.rule.starts_with("unknown-"); });
  name_the_table(table, first, findings);
}

void finish_checks(const Table& table, const RuleBook& rules, size_t first, Findings& findings) {
  name_the_table(table, first, findings);
  drop_repeats(rules, findings);
}

}  // namespace hbplan
