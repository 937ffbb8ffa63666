#include "review/verdict.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/expect.h"
#include "base/units.h"
#include "key/part_traits.h"
#include "lint/hotspots.h"
#include "plan/part_order.h"
#include "review/review.h"

namespace hbplan {
namespace {

// If more than this share of the records is skipped, a hotspot could hide among them.
constexpr double kMostSkipped = 0.1;

struct Gap {
  std::string what, why, cure;
};

// Two records can then share a key only by being the same record.
bool key_keeps_records_apart(const Table& table) {
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    // A uuid that a query asks for names something with many records, such as a user.
    const auto groups_by_it = [&](const Query& query) { return std::ranges::count(query.equals, id) > 0; };
    const bool is_last = table.row_key.parts.back().inputs() == std::vector{id};
    if (table.fields[id].alphabet == Alphabet::uuid && !table.fields[id].distinct &&
        holds_whole(table.row_key, table.fields, id) &&
        (is_last || std::ranges::none_of(table.queries, groups_by_it)))
      return true;
  }
  return false;
}

// Made-up records show how writes spread only as far as the spec describes the key's first values.
bool spec_describes_lead(const Table& table) {
  if (spreads_any_records(table)) return true;
  const KeyPart& lead = table.row_key.lead_part();
  return std::ranges::any_of(lead.inputs(), [&](FieldId id) {
    const Field& field = table.fields[id];
    const bool is_random = field.alphabet >= Alphabet::hex;
    return std::ranges::count(table.workload.generate.fields, id, &FieldDistribution::field) > 0 ||
           (scatters(lead) ? is_random || field.rises() || field.cardinality() : is_random);
  });
}

std::optional<Gap> gap_in_spread(const Review& review, double busy_from) {
  const std::string what = "the spread of writes";
  if (!review.replay)
    return Gap{what, "no workload was replayed", "give a sample of the records with --sample"};
  const Replay& replay = *review.replay;
  if (replay.is_generated && !spec_describes_lead(review.table)) {
    return Gap{what, "the records are made up, and the spec does not say how busy the key's first values are",
               "give a sample of the records with --sample"};
  }
  // Server skew is 1 on one region, which says nothing of the regions that a busy table will soon have.
  const double per_day = review.table.workload.rows_per_day.value_or(0);
  if (review.plan.regions.size() == 1 && replay.spread.servers > 1 && per_day >= busy_from) {
    return Gap{what,
               "the table starts as one region, which does not show how they will spread once it has split",
               fmt::format("split it ahead of time, or try `--regions {}`", 2 * replay.spread.servers)};
  }
  if (const std::optional<double> few = replay.spread.few_at_a_time) {
    return Gap{what,
               fmt::format("only about {} at a time, each for many minutes, which is too few for {}",
                           format_count(*few, "value") + (std::round(*few) == 1 ? " is busy" : " are busy"),
                           name_servers(review.table, review.plan.regions.size())),
               "if the sample holds only some of the values, give their field's `distinct`; otherwise salt "
               "it together with a second field"};
  }
  // Such a hotspot is known only from short stretches, where much is put down to chance, and it may still be
  // growing.
  if (const std::optional<Hotspot>& hotspot = replay.spread.hotspot;
      hotspot && !replay.limits.is_error(replay.spread.peak) && !replay.spread.records_needed &&
      (hotspot->cause == Cause::arrival_order || (hotspot->cause == Cause::clock && !hotspot->part))) {
    return Gap{what,
               fmt::format("a moving hotspot gives one server at least {:.1f} times its share, and may be "
                           "worse than the sample shows",
                           replay.spread.peak),
               "fix that hotspot, or give a larger sample that covers a longer time"};
  }
  if (!replay.spread.records_needed) return std::nullopt;
  const std::string needed = format_count(*replay.spread.records_needed, "record");
  return Gap{what,
             fmt::format("a sample of {} is too small to rule out a hotspot on {}",
                         format_count(replay.writes(), "write"),
                         name_servers(review.table, review.plan.regions.size())),
             replay.is_generated ? fmt::format("ask for {} in `workload.generate`, or give a sample", needed)
                                 : fmt::format("a sample of about {} would do", needed)};
}

std::optional<Gap> gap_in_records(const Review& review) {
  const Table& table = review.table;
  const bool is_real = review.replay && !review.replay->is_generated;
  constexpr double kFewCollisions = 0.001;
  if (const std::optional<Estimate>& estimate = review.plan.estimate;
      estimate && estimate->hidden_collisions >= kFewCollisions) {
    return Gap{"lost records",
               fmt::format("the key rounds the time, and the sample is too thin to show what that loses: "
                           "about {} of the records, if "
                           "its values write at random at the declared rate",
                           format_percent(estimate->hidden_collisions)),
               "take every record of a stretch of time as the sample, or keep the whole time in the key"};
  }
  if (is_real && review.replay->stored) return std::nullopt;
  const bool deletes_can_hide = table.workload.operation && table.workload.timestamp;
  if (!deletes_can_hide && (table.workload.writes == Writes::upsert || key_keeps_records_apart(table)))
    return std::nullopt;
  if (is_real)
    return Gap{"lost records", "the records were only counted, not stored", "leave out --no-storage"};
  return Gap{"lost records", "only real records can show two that share a key",
             "give a sample of the records with --sample"};
}

std::vector<Gap> find_gaps(const Review& review, const RuleBook& rules) {
  const std::string both = "the spread of writes and lost records";
  if (!review.table.has_key())
    return {{both, "the spec has no row key", "add `row_key`; `hbplan advise` proposes one"}};
  if (review.replay) {
    const ScanTotals& totals = review.replay->totals;
    const auto all = static_cast<double>(totals.records + totals.skipped);
    if (static_cast<double>(totals.skipped) > kMostSkipped * all) {
      return {
          {both,
           fmt::format("{} of {} were skipped", format_count(totals.skipped), format_count(all, "record")),
           "fix the sample or the fields' types; the first is at " + totals.first_skipped}};
    }
  } else if (!review.plan.is_known() && !review.table.workload.sample.empty()) {
    return {{both, review.plan.obstacle.message, review.plan.obstacle.help}};
  }
  std::vector<Gap> gaps;
  for (const std::optional<Gap>& gap :
       {gap_in_spread(review, rules.threshold("hot-range", "writes_per_day")), gap_in_records(review)}) {
    if (gap) gaps.push_back(*gap);
  }
  return gaps;
}

std::string as_sentence(std::string phrase) {
  // A name such as `ts` keeps its case, and is known by its quote.
  if (!phrase.empty()) phrase[0] = to_upper(phrase.substr(0, 1))[0];
  return phrase + ".";
}

std::string describe_pass(const Review& review) {
  const Replay& replay = *review.replay;
  const Table& table = review.table;
  const size_t regions = review.plan.regions.size();
  std::string spread = fmt::format("Writes are even over {}", name_servers(table, regions));
  if (regions == 1) {
    spread = "The table is one region, so one server takes every write";
  } else if (replay.spread.hotspot) {
    spread = fmt::format("No error, though the busiest server takes {:.1f} times its share of the writes",
                         replay.spread.peak);
  }
  const bool is_stored = replay.stored && !replay.is_generated;
  const std::string records = is_stored && replay.stored->hidden.puts > 0 ? "some puts are hidden"
                              : table.workload.writes == Writes::upsert ? "repeated keys are meant as updates"
                              : !is_stored                              ? "the key keeps records apart"
                              : replay.stored->lost > 0                 ? "some records are lost"
                                                                        : "no record is lost";
  return fmt::format("{}, and {}.", spread, records);
}

}  // namespace

std::optional<Finding> find_unproven(const Review& review, const RuleBook& rules) {
  const std::vector<Gap> gaps = find_gaps(review, rules);
  if (gaps.empty()) return std::nullopt;
  std::vector<std::string> what, cures;
  Finding finding{.rule = "unproven", .span = review.table.span, .table = review.table.name};
  for (const Gap& gap : gaps) {
    what.push_back(gap.what);
    finding.proof.push_back(gap.why);
    if (std::ranges::count(cures, gap.cure) == 0) cures.push_back(gap.cure);
  }
  finding.message = fmt::format("{} could not be checked", join(what, " and "));
  finding.help = join(cures, ", and ");
  return finding;
}

Verdict reach_verdict(const Review& review, const std::optional<Finding>& unproven) {
  expect(std::ranges::is_sorted(review.findings, std::greater(), &Finding::severity));
  Verdict verdict;
  if (!review.findings.empty() && review.findings[0].severity == Severity::error) {
    verdict = {Verdict::Kind::fail, as_sentence(review.findings[0].message)};
  } else if (unproven) {
    verdict = {Verdict::Kind::unproven,
               as_sentence(fmt::format("{}: {}", unproven->message, unproven->proof[0]))};
  } else {
    verdict = {Verdict::Kind::pass, describe_pass(review)};
  }
  if (review.replay && review.replay->is_generated && verdict.kind != Verdict::Kind::unproven)
    verdict.sentence += " The workload is generated from the spec.";
  return verdict;
}

}  // namespace hbplan
