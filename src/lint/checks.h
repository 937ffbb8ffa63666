// The checks behind the rules, one file of checks/ for each subject.
#pragma once

#include "lint/facts.h"
#include "lint/hotspots.h"
#include "lint/rules.h"
#include "plan/planner.h"

namespace hbplan {

// What a check may look at, and where it reports. A check that lacks the facts to be sure stays quiet.
struct Check {
  const Table& table;
  const Plan& plan;
  const RuleBook& rules;
  Findings& findings;
  std::span<const QueryPlan> queries;  // One for each of the table's, if it has a row key.

  [[nodiscard]] double threshold(std::string_view rule, std::string_view name) const {
    return rules.threshold(rule, name);
  }
  void report(Finding finding) const { findings.push_back(std::move(finding)); }
};

void check_family_balance(const Check& check);
void check_key_collisions(const Check& check);
void check_salts(const Check& check);
void check_live_regions(const Check& check);
void check_queries(const Check& check);
void check_split_policy(const Check& check);
void check_setting_names(const Check& check);
void check_key_length(const Check& check);
void check_key_numbers(const Check& check);
void check_rising_lead(const Check& check);
void check_newest_first(const Check& check);
void check_time_units(const Check& check);
void check_compression(const Check& check);
void check_split_fit(const Check& check);
void check_region_count(const Check& check);

// "region 4", "regions 1-3, 5 and 8-16": numbered from 1, as reports do.
std::string name_regions(const std::vector<size_t>& regions);

// Whether the query asks for a range of a time, which does not narrow its scan.
bool filters_whole_history(const Table& table, const Query& query, const QueryPlan& plan);

// Adds a literal that ends the part; null where the key has a separator already.
std::optional<Fix> end_part_clearly(const Table& table, size_t index);

}  // namespace hbplan
