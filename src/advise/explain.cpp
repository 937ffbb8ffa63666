#include "advise/explain.h"

#include "advise/key_choices.h"
#include "advise/search.h"
#include "base/units.h"

namespace hbplan {
namespace {

constexpr double kWorthSaying = 1.15;

std::string names_of(const KeyPart& part, const Fields& fields) {
  std::vector<std::string> names;
  for (const FieldId id : part.inputs()) names.push_back(fields[id].name);
  return list_in_prose(names, "and", 4);
}

std::string how_writes_spread(const RowKey& key, const Fields& fields) {
  const KeyPart& lead = key.parts[0];
  if (const FieldPart* value = lead.value()) {
    return fmt::format(
        fmt::runtime(value->reverse ? "Reversing {} spreads the writes" : "Rows lie in the order of {}"),
        names_of(lead, fields));
  }
  const int32_t buckets = lead.facts().salt_buckets;
  if (buckets == 0) return fmt::format("A hash of {} spreads the writes", names_of(lead, fields));
  const bool shards_time = lead.inputs().size() == 1 && fields[lead.inputs()[0]].type == FieldType::time;
  const std::string how =
      fmt::format("A {} {}", shards_time ? "time shard on" : "salt of", names_of(lead, fields));
  if (key.parts[1].facts().hash_bits == 0)
    return fmt::format("{} spreads the writes over {} buckets", how, buckets);
  return fmt::format("{} spreads each busy {} over {} buckets", how, names_of(key.parts[1], fields), buckets);
}

std::string reading(const ReadEstimate& read) {
  const std::string_view how = read.plan.ordering == Ordering::sort ? " and a sort"
                               : read.plan.reversed                 ? " in reverse"
                                                                    : "";
  return describe(read.plan) + std::string(read.plan.kind == ReadKind::full_scan ? "" : how);
}

// The ways in which `worse` falls short of `better`, as things that `worse` does.
std::vector<std::string> shortfalls(const Candidate& worse, const Candidate& better) {
  std::vector<std::string> ways;
  if (worse.lost_records > 0)
    ways.push_back("loses " + format_count(static_cast<double>(worse.lost_records), "record"));
  if (worse.reads_wrongly) ways.emplace_back("gives readers the wrong rows");
  if (!worse.is_even && (better.is_even || worse.skew > better.skew * kWorthSaying))
    ways.push_back(fmt::format("gives one server {:.1f} times its share of the writes", worse.skew));
  if (worse.largest_row > kLargeRowBytes / 10 && worse.largest_row > better.largest_row * kWorthSaying)
    ways.push_back("grows a row to " + format_bytes(worse.largest_row));
  for (size_t i = 0; i < worse.reads.size(); ++i) {
    const ReadEstimate &read = worse.reads[i], &other = better.reads[i];
    if (read.cost <= other.cost * kWorthSaying || (read.needs_index && other.needs_index)) continue;
    ways.push_back(reading(read) == reading(other)
                       ? fmt::format("reads {} for {}", format_count(read.rows, "row"), read.query)
                       : fmt::format("needs {} for {}", reading(read), read.query));
  }
  if (ways.empty() && !worse.broken_rules.empty()) ways.push_back("breaks the rule " + worse.broken_rules[0]);
  return ways;
}

}  // namespace

std::string explain_design(const Candidate& candidate, const Fields& fields, std::optional<size_t> busiest) {
  std::string text = how_writes_spread(candidate.key, fields);
  if (!candidate.is_even) text += " as far as the data allows";
  if (busiest)
    text +=
        fmt::format(", and {} is {}", candidate.reads[*busiest].query, reading(candidate.reads[*busiest]));
  return text + ".";
}

std::string explain_against(const Candidate& candidate, const Candidate& best) {
  std::vector<std::string> gains, losses = shortfalls(candidate, best);
  for (size_t i = 0; i < best.reads.size(); ++i) {
    const ReadEstimate& read = candidate.reads[i];
    if (read.cost * kWorthSaying >= best.reads[i].cost || read.needs_index) continue;
    gains.push_back(reading(read) == reading(best.reads[i])
                        ? fmt::format("reads fewer rows for {}", read.query)
                        : fmt::format("makes {} {}", read.query, reading(read)));
  }
  const double saved = best.key_bytes - candidate.key_bytes;
  if (candidate.label == "shorter key") {
    gains.push_back(fmt::format("saves {:.0f} bytes in every cell", saved));
    if (losses.empty())
      losses.emplace_back(is_binary(candidate.key) ? "is harder to read in the shell"
                                                   : "is even only while values are spread as in the sample");
  } else if (gains.empty() && losses.empty() && -saved > best.key_bytes * (kWorthSaying - 1)) {
    losses.push_back(fmt::format("takes {:.0f} more bytes in every cell", -saved));
  }
  if (gains.empty() && losses.empty()) return "It does as well as the best key found.";
  return fmt::format("It {}{}{}.", list_in_prose(gains), gains.empty() || losses.empty() ? "" : ", but ",
                     list_in_prose(losses));
}

}  // namespace hbplan
