#include "sim/diagnosis.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>

#include "key/part_traits.h"

namespace hbplan {
namespace {

using Entries = std::vector<KeySample::Entry>;

constexpr size_t kMostValues = 5;
// With this many writes due, an empty region is no accident.
constexpr double kLeastMeanWrites = 20;

template <typename Predicate>
Entries select(const KeySample& keys, const Predicate& predicate) {
  Entries selected;
  std::copy_if(keys.entries().begin(), keys.entries().end(), std::back_inserter(selected), predicate);
  return selected;
}

void find_heavy_values(const RegionMap& regions, const KeySample& keys, double least_share,
                       Diagnosis& diagnosis) {
  tsl::robin_map<std::string_view, size_t> counts;
  for (const KeySample::Entry& entry : keys.entries()) ++counts[keys.lead(entry)];
  diagnosis.lead_values = counts.size();
  const auto total = static_cast<double>(keys.entries().size());
  std::vector<std::pair<double, std::string_view>> heaviest;
  for (const auto& [value, count] : counts) {
    if (static_cast<double>(count) > least_share * total)
      heaviest.emplace_back(-static_cast<double>(count), value);
  }
  std::sort(heaviest.begin(), heaviest.end());
  heaviest.resize(std::min(heaviest.size(), 4 * kMostValues));

  Entries in_time = keys.entries();
  const auto slices = slices_of_time(in_time, 9);
  for (const auto& [negated_count, value] : heaviest) {
    // A value that is busy only for a while is a burst, or a hotspot passing through.
    const auto has_value = [&, text = value](const KeySample::Entry& entry) {
      return keys.lead(entry) == text;
    };
    const size_t busy_slices = std::count_if(slices.begin(), slices.end(), [&](const auto& slice) {
      return static_cast<double>(std::count_if(slice.begin(), slice.end(), has_value)) >
             least_share / 2 * static_cast<double>(slice.size());
    });
    if (2 * busy_slices <= slices.size() || diagnosis.heavy_values.size() == kMostValues) continue;
    std::vector<size_t> writes(regions.size());
    for (const KeySample::Entry& entry : select(keys, has_value)) ++writes[regions.locate(keys.key(entry))];
    diagnosis.heavy_values.push_back(
        {std::string(value), -negated_count / total,
         static_cast<size_t>(std::max_element(writes.begin(), writes.end()) - writes.begin())});
  }
}

Verdict cause_of_heat(const Table& table, const RegionMap& regions, const Skew& skew, const KeySample& keys,
                      const Diagnosis& diagnosis) {
  const KeyPart& lead = table.row_key.parts[std::min(table.row_key.lead(), table.row_key.parts.size() - 1)];
  if (!diagnosis.heavy_values.empty() && !rises(lead, table.fields)) {
    const Diagnosis::Value& top = diagnosis.heavy_values[0];
    const bool is_most_of_it = 2 * top.share * static_cast<double>(regions.size()) >= skew.typical_window;
    // Splits inside one value's rows help only if its writes cover them.
    const auto is_undividable = [&] {
      return scatters(lead) ||
             drifts(keys, select(keys, [&](const KeySample::Entry& e) { return keys.lead(e) == top.text; }));
    };
    if (is_most_of_it && is_undividable()) return Verdict::hot_value;
  }
  if (!skew.hot_region || rises(lead, table.fields) || skew.typical_window > 2 * skew.total)
    return Verdict::moving_hotspot;
  const Entries in_region = select(
      keys, [&](const KeySample::Entry& e) { return regions.locate(keys.key(e)) == *skew.hot_region; });
  return drifts(keys, in_region) ? Verdict::moving_hotspot : Verdict::hot_range;
}

}  // namespace

Diagnosis diagnose(const Table& table, const RegionMap& regions, const Skew& skew, const KeySample& keys,
                   const SkewLimits& limits) {
  if (regions.size() == 1) return {Verdict::one_region};
  Diagnosis diagnosis;
  const auto count = static_cast<double>(regions.size());
  const double mean = std::accumulate(skew.writes.begin(), skew.writes.end(), 0.0) / count;
  for (size_t region = 0; region < regions.size() && mean >= kLeastMeanWrites; ++region) {
    if (static_cast<double>(skew.writes[region]) < limits.idle * mean)
      diagnosis.idle_regions.push_back(region);
  }
  if (!diagnosis.idle_regions.empty()) diagnosis.verdict = Verdict::idle_regions;
  if (diagnosis.verdict == Verdict::even && !skew.is_hot) return diagnosis;
  if (!lead_fields(table.row_key).empty()) find_heavy_values(regions, keys, limits.hot / count, diagnosis);
  if (skew.is_hot) diagnosis.verdict = cause_of_heat(table, regions, skew, keys, diagnosis);
  return diagnosis;
}

}  // namespace hbplan
