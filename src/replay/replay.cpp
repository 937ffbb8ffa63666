#include "replay/replay.h"

#include <algorithm>
#include <set>

#include "base/expect.h"
#include "key/key_encoder.h"
#include "key/part_traits.h"
#include "replay/traced_reads.h"

namespace hbplan {
namespace {

constexpr size_t kHeatmapColumns = 96;

struct Routed {
  std::vector<uint32_t> regions;
  std::vector<uint32_t> bytes;
};

std::vector<Bytes> first_key_parts(const Table& table, const Records& records, uint64_t seed) {
  KeyEncoder encoder(table.row_key, table.fields);
  BadValues bad;
  std::vector<Bytes> parts;
  for (size_t part = 0; part < table.row_key.parts.size(); ++part)
    parts.emplace_back(encoder.encode_part(part, records, seed, bad)[0]);
  return parts;
}

// The number of independent choices of a region. A hash chooses once for each value, however many records
// have that value.
double places_chosen(const Table& table, const Arrivals& arrivals, const Spread& spread) {
  if (!scatters(table.row_key.lead_part())) return spread.draws;
  const Traffic& traffic = arrivals.traffic();
  double values = 0;
  for (size_t i = 0; i < traffic.size(); ++i)
    values += traffic.draw_of(traffic.requests[i]).value == i ? 1 : 0;
  return std::min(spread.draws, values * traffic.stands_for);
}

std::vector<size_t> find_idle_regions(std::span<const double> writes, double draws, double idle_share) {
  // If a region should get this many independent writes, random variation cannot leave it idle.
  constexpr double kLeastDraws = 20;
  const auto count = static_cast<double>(writes.size());
  const double mean = std::reduce(writes.begin(), writes.end()) / count;
  std::vector<size_t> idle;
  for (size_t region = 0; region < writes.size() && draws >= kLeastDraws * count; ++region) {
    if (writes[region] < idle_share * mean) idle.push_back(region);
  }
  return idle;
}

bool salts_stay_positive(const Table& table, const Arrivals& arrivals) {
  constexpr size_t kLeastDraws = 1000;
  KeyEncoder encoder(table.row_key, table.fields);
  BadValues none;
  bool could_go_negative = false;
  for (size_t part = 0; part < table.row_key.parts.size(); ++part) {
    if (table.row_key.parts[part].facts().salt_buckets == 0) continue;
    const std::vector<Bytes> listed = table.row_key.parts[part].buckets().negative;
    if (listed.empty()) continue;
    const std::set<Bytes, std::less<>> negative(listed.begin(), listed.end());
    const auto is_negative = [&](ByteView bytes) { return negative.contains(bytes); };
    if (std::ranges::any_of(encoder.encode_part(part, arrivals.records(), 0, none), is_negative))
      return false;
    could_go_negative = true;
  }
  return could_go_negative && arrivals.traffic().draws.size() >= kLeastDraws;
}

}  // namespace

Replay replay(const Table& table, const Plan& plan, Sample& sample, const ReplayOptions& options) {
  expect(table.has_key() && plan.is_known());
  const RegionMap& regions = plan.regions;
  Replay result{.sample = sample.name(),
                .is_generated = sample.is_generated(),
                .seed = sample.options().seed,
                .limits = options.limits};
  result.bytes.resize(regions.size());
  const CellLayout cells(table);
  Timeline timeline(table, regions.size());
  Arrivals arrivals(table, result.seed);
  std::optional<Store> store;
  if (options.storage) store.emplace(table, regions, sample.options().threads);
  std::optional<Excerpt> excerpt;
  if (options.storage) excerpt.emplace(table, result.seed);
  TracedReads reads(table, regions);

  std::vector<Routed> slots(sample.slots());
  const auto route = [&](const Batch& batch) {
    regions.locate_each(batch.keys, slots[batch.slot].regions);
    cells.measure(batch.records, batch.keys, slots[batch.slot].bytes);
  };
  const auto count = [&](const Batch& batch) {
    if (excerpt) reads.add(batch);
    if (batch.keys.empty()) return true;
    if (result.first_key.empty()) result.first_key = first_key_parts(table, batch.records, result.seed);
    const Routed& routed = slots[batch.slot];
    for (size_t i = 0; i < routed.regions.size(); ++i) result.bytes[routed.regions[i]] += routed.bytes[i];
    timeline.add(batch.records, routed.regions);
    arrivals.add(batch, routed.regions);
    if (store) store->add(batch, routed.regions);
    if (excerpt) excerpt->add(batch);
    return true;
  };
  result.totals = sample.scan(table, {route, count});

  timeline.finish();
  result.skew = measure_skew(timeline, options.limits.warning);
  arrivals.finish();
  const std::vector<double> writes(result.skew.writes.begin(), result.skew.writes.end());
  result.server_skew = Placements(regions.size(), server_count(table)).skew(writes);
  result.spread = judge_spread(table, plan, regions.size(), arrivals, options.limits);
  result.idle_regions =
      find_idle_regions(writes, places_chosen(table, arrivals, result.spread), options.idle_share);
  result.salts_stay_positive = salts_stay_positive(table, arrivals);
  result.heatmap = make_heatmap(timeline, kHeatmapColumns);
  if (store) result.stored = store->finish(excerpt && !result.is_generated);
  if (excerpt) {
    excerpt->finish();
    result.forecast =
        make_forecast({table, plan, *excerpt, *result.stored, result.skew.writes,
                       reads.finish(options.limits), reads.gets(), result.seed, sample.options().threads});
  }
  return result;
}

}  // namespace hbplan
