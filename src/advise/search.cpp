#include "advise/search.h"

#include <algorithm>
#include <cmath>

#include "advise/key_choices.h"
#include "advise/read_cost.h"
#include "key/part_traits.h"
#include "lint/engine.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

// A key of this many bytes doubles a candidate's cost.
constexpr double kKeyBytesPerDoubling = 200;
// A text key is replaced by a binary one, or the reverse, only if that is this much cheaper.
constexpr double kOtherStyleFactor = 1.25;
// Splits cut from a sample go stale as the values shift; those of a hash never do.
constexpr double kSampledSplitsFactor = 1.06;
// Reversed digits are even only while the ids' last digits are.
constexpr double kReversalFactor = 1.04;
constexpr double kSmallGain = 1.15;
constexpr double kClearGain = 1.5;
constexpr size_t kMostCandidates = 4;

bool has_condition(const Query& query) {
  return !query.equals.empty() || query.range || (query.order && query.limit);
}

std::vector<std::string> rules_broken_by_key(const Table& table, const RuleBook& rules) {
  Findings findings;
  lint_table(table, Plan(), rules, findings);
  rules.complete(findings);
  std::vector<std::string> broken;
  for (const Finding& finding : findings) {
    const auto is_at = [&](const KeyPart& part) {
      return part.span.line() == finding.span.line() && part.span.column() == finding.span.column();
    };
    if (finding.severity == Severity::error && std::ranges::any_of(table.row_key.parts, is_at) &&
        std::ranges::count(broken, finding.rule) == 0)
      broken.push_back(finding.rule);
  }
  return broken;
}

}  // namespace

double rate_of(const Query& query) { return query.per_second.value_or(1); }

Search::Search(const Table& table, const RuleBook& rules, Profile& profile, const Identity& identity,
               WriteSkew& skews, int64_t regions, bool exhaustive)
    : table_(table),
      rules_(rules),
      profile_(profile),
      identity_(identity),
      skews_(skews),
      regions_(regions),
      exhaustive_(exhaustive),
      fields_(table.fields) {
  for (FieldId id = 0; id < fields_.size(); ++id) {
    if (fields_[id].is_number() &&
        profile.field(id).least < (fields_[id].type == FieldType::time ? kPresentDayMs : 0))
      fields_[id].min = std::min(profile.field(id).least, fields_[id].min.value_or(INT64_MAX));
  }
  for (size_t i = 0; i < table.queries.size(); ++i) {
    if (has_condition(table.queries[i]) &&
        (!busiest_ || rate_of(table.queries[i]) > rate_of(table.queries[*busiest_])))
      busiest_ = i;
  }
  Table by_rate = table;
  std::ranges::stable_sort(by_rate.queries, std::greater(), rate_of);
  for (RowKey& key : key_choices(by_rate, profile, identity, regions))
    choices_.push_back(judge(std::move(key)));
}

Candidate Search::judge(RowKey key) {
  Candidate candidate{std::move(key)};
  const RowKey& row_key = candidate.key;
  candidate.key_bytes = static_cast<double>(row_key.separator.size() * (row_key.parts.size() - 1));
  for (const KeyPart& part : row_key.parts) {
    const FieldPart* value = part.value();
    const Width width = width_of(part, fields_);
    const bool is_as_sampled = value != nullptr && !width.is_fixed() && !value->format;
    candidate.key_bytes +=
        is_as_sampled ? profile_.field(value->field).mean_bytes : static_cast<double>(width.typical);
  }

  std::vector<FieldId> row_fields = identity_.fields;
  std::erase_if(row_fields,
                [&](FieldId id) { return contains(identity_.qualifiers, id) && !row_key.reads(id); });
  const double cell_keys = CellLayout(table_).bytes_around_cells(candidate.key_bytes);
  const Groups& rows = profile_.groups(row_fields);
  const Groups& records = profile_.groups(identity_.fields);
  // Records that replace each other do not add up.
  const auto replaced = static_cast<double>(records.largest);
  candidate.largest_row =
      (static_cast<double>(rows.largest_bytes) + static_cast<double>(rows.largest) * cell_keys) /
      (rows.count == records.count || identity_.is_closed ? replaced : 1);

  double total = 0, rates = 0;
  for (size_t i = 0; i < table_.queries.size(); ++i) {
    const Query& query = table_.queries[i];
    ReadEstimate read = cost_of(row_key, fields_, query, profile_, regions_);
    const std::optional<QueryPlan::Overlap>& overlap = read.plan.overlap;
    candidate.reads_wrongly |= overlap && !overlap->terminated && !overlap->behind_hash;
    if (has_condition(query)) {
      const double indexed = cost_with_index(query, profile_);
      const auto is_indexable = [&](FieldId id) {
        return can_be_in_key(table_, profile_, id) && fields_[id].type != FieldType::floating;
      };
      const bool could_narrow = std::ranges::any_of(read.plan.filters, is_indexable) ||
                                (read.plan.filters.empty() && read.plan.kind == ReadKind::full_scan);
      read.needs_index = could_narrow && read.cost > indexed && (i != busiest_ || identity_.is_closed);
      total += rate_of(query) * (read.needs_index ? indexed : read.cost);
      rates += rate_of(query);
    }
    candidate.reads.push_back(std::move(read));
  }
  if (rates > 0) candidate.read_cost = total / rates;
  return candidate;
}

void Search::measure(Candidate& candidate) {
  const WriteSkew::Result result = skews_.measure(candidate.key);
  candidate.skew = result.skew;
  candidate.is_even = result.is_even;
}

double Search::overall_cost(const Candidate& candidate) const {
  const KeyPart& lead = candidate.key.lead_part();
  const double splits = lead.value() == nullptr ? 1 : scatters(lead) ? kReversalFactor : kSampledSplitsFactor;
  const double style = is_binary(candidate.key) == is_binary(table_.row_key) ? 1 : kOtherStyleFactor;
  return candidate.read_cost * splits * style * (1 + candidate.key_bytes / kKeyBytesPerDoubling) *
         (1 + candidate.largest_row / kLargeRowBytes);
}

std::optional<Candidate> Search::least(const Objective& objective, bool any_skew) {
  struct Rank {
    bool scans_all, lead_rises, fans_out_too_far, is_uneven;
    double cost;
    size_t choice;
    auto operator<=>(const Rank&) const = default;
  };
  const double most_scans = rules_.threshold("too-wide-fan-out", "most");
  const auto is_too_wide = [&](const ReadEstimate& read) {
    return !read.needs_index && read.plan.kind != ReadKind::full_scan &&
           static_cast<double>(read.plan.fan_out) > most_scans;
  };
  std::vector<Rank> hopes;
  for (size_t i = 0; i < choices_.size(); ++i) {
    const bool scans_all = busiest_ && choices_[i].reads[*busiest_].plan.kind == ReadKind::full_scan;
    const double cost = objective(choices_[i]);
    const bool lead_rises = !any_skew && rises(choices_[i].key.parts[0], fields_);
    if (std::isfinite(cost) && !choices_[i].reads_wrongly)
      hopes.push_back(
          {scans_all, lead_rises, std::ranges::any_of(choices_[i].reads, is_too_wide), false, cost, i});
  }
  if (!exhaustive_) std::sort(hopes.begin(), hopes.end());
  std::optional<Rank> best;
  for (Rank rank : hopes) {
    if (!exhaustive_ && best && *best < rank) break;
    Candidate& candidate = choices_[rank.choice];
    measure(candidate);
    if (!candidate.is_even && !any_skew) {
      rank.is_uneven = true;
      rank.cost *= candidate.skew * candidate.skew;
    }
    best = std::min(rank, best.value_or(rank));
  }
  return best ? std::optional(choices_[best->choice]) : std::nullopt;
}

Candidate Search::best() {
  Candidate best = least([&](const Candidate& candidate) { return overall_cost(candidate); }).value();
  best.label = "advised";
  return best;
}

std::vector<Candidate> Search::best_few() {
  const Candidate first = best();
  std::vector<Candidate> few{first};
  const auto add = [&](std::string label, bool any_skew, const std::function<bool(const Candidate&)>& wins) {
    if (few.size() == kMostCandidates || std::ranges::any_of(few, wins)) return;
    std::optional<Candidate> found =
        least([&](const Candidate& other) { return wins(other) ? overall_cost(other) : INFINITY; }, any_skew);
    if (!found || (!any_skew && first.is_even && !found->is_even)) return;
    found->label = std::move(label);
    few.push_back(std::move(*found));
  };
  add("cheaper reads", true,
      [&](const Candidate& other) { return other.read_cost * kClearGain < first.read_cost; });
  for (size_t i = 0; i < table_.queries.size(); ++i) {
    add("for " + table_.queries[i].name, false, [&](const Candidate& other) {
      return other.reads[i].cost * kClearGain < first.reads[i].cost && !other.reads[i].needs_index;
    });
  }
  add("shorter key", false, [&](const Candidate& other) {
    return other.key_bytes * kSmallGain < first.key_bytes && other.read_cost < first.read_cost * kSmallGain &&
           other.largest_row < std::max(first.largest_row, kLargeRowBytes);
  });
  return few;
}

Candidate Search::judge_own() {
  Candidate own = judge(table_.row_key);
  own.label = "yours";
  measure(own);
  own.lost_records = profile_.keyless();
  if (!identity_.is_closed && !profile_.is_generated())
    own.lost_records +=
        std::max<int64_t>(identity_.distinct - profile_.own_rows(identity_.qualifiers).count, 0);
  for (const KeyPart& part : own.key.parts) {
    // With a random salt, an update makes a second row instead of replacing the first.
    own.reads_wrongly |= part.facts().is_random && identity_.is_closed;
  }
  own.broken_rules = rules_broken_by_key(table_, rules_);
  return own;
}

bool Search::is_as_good(const Candidate& own, const Candidate& best) const {
  if (own.lost_records > 0 || own.reads_wrongly || !own.broken_rules.empty()) return false;
  if (!own.is_even && (best.is_even || own.skew > best.skew * kSmallGain)) return false;
  if (busiest_ && own.reads[*busiest_].plan.kind == ReadKind::full_scan &&
      best.reads[*busiest_].plan.kind != ReadKind::full_scan)
    return false;
  return overall_cost(own) <= overall_cost(best) * kOtherStyleFactor;
}

}  // namespace hbplan
