#include "sim/replay.h"

#include "sim/traced_reads.h"

namespace hbplan {
namespace {

// Enough to know a value's share to a tenth of a percent.
constexpr size_t kKeysForDiagnosis = 200'000;
constexpr size_t kHeatmapColumns = 96;

struct Routed {
  std::vector<uint32_t> regions;
  std::vector<uint32_t> bytes;
};

}  // namespace

Replay replay(const Table& table, const RegionMap& regions, Sample& sample, const ReplayOptions& options) {
  Replay result{.sample = sample.name(),
                .is_generated = sample.is_generated(),
                .seed = sample.options().seed,
                .limits = options.limits};
  result.bytes.resize(regions.size());
  const CellLayout cells(table);
  Timeline timeline(table, regions.size());
  KeySample keys(table, kKeysForDiagnosis, result.seed, true);
  std::optional<Store> store;
  if (options.storage) store.emplace(table, regions, sample.options().threads);
  std::optional<Excerpt> excerpt;
  if (options.storage && options.forecast) excerpt.emplace(table, result.seed);
  TracedReads reads(table, regions);

  std::vector<Routed> slots(sample.slots());
  const auto route = [&](const Batch& batch) {
    regions.locate_each(batch.keys, slots[batch.slot].regions);
    cells.measure(batch.records, batch.keys, slots[batch.slot].bytes);
  };
  const auto count = [&](const Batch& batch) {
    if (excerpt) reads.add(batch);
    if (batch.keys.empty()) return true;
    const Routed& routed = slots[batch.slot];
    for (size_t i = 0; i < routed.regions.size(); ++i) result.bytes[routed.regions[i]] += routed.bytes[i];
    timeline.add(batch.records, routed.regions);
    keys.add(batch, {});
    if (store) store->add(batch, routed.regions);
    if (excerpt) excerpt->add(batch);
    return true;
  };
  result.totals = sample.scan(table, {route, count});

  timeline.finish();
  result.skew = measure_skew(timeline, options.limits.hot);
  result.diagnosis = diagnose(table, regions, result.skew, keys, options.limits);
  result.heatmap = make_heatmap(timeline, kHeatmapColumns);
  if (store) result.stored = store->finish(excerpt && !result.is_generated);
  if (excerpt) {
    excerpt->finish();
    result.forecast = make_forecast({table, regions, *excerpt, *result.stored, result.skew.writes,
                                     reads.finish(), reads.gets(), result.seed, sample.options().threads});
  }
  return result;
}

}  // namespace hbplan
