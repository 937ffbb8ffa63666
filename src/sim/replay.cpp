#include "sim/replay.h"

#include "key/key_encoder.h"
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

std::vector<Bytes> first_key_parts(const Table& table, const Records& records, uint64_t seed) {
  KeyEncoder encoder(table.row_key, table.fields);
  BadValues bad;
  std::vector<Bytes> parts;
  for (size_t part = 0; part < table.row_key.parts.size(); ++part)
    parts.emplace_back(encoder.encode_part(part, records, seed, bad)[0]);
  return parts;
}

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
    if (result.first_key.empty()) result.first_key = first_key_parts(table, batch.records, result.seed);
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
