#include "advise/write_skew.h"

#include <algorithm>

#include "key/key_encoder.h"
#include "key/part_traits.h"
#include "plan/planner.h"
#include "sim/skew.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

class KeptSample : public Sample {
 public:
  KeptSample(std::span<const Records> batches, uint64_t seed) : Sample({.seed = seed}), batches_(batches) {}

  ScanTotals scan(const Table& table, const Consumer& consumer) override {
    KeyEncoder encoder(table.row_key, table.fields);
    ScanTotals totals;
    for (const Records& records : batches_) {
      BadValues counted_by_the_profile;
      const Batch batch{records,
                        encoder.encode(records, options().seed + totals.records, counted_by_the_profile), 0};
      if (consumer.prepare) consumer.prepare(batch);
      totals.records += static_cast<int64_t>(records.size);
      if (!consumer.fold(batch)) break;
    }
    return totals;
  }

  [[nodiscard]] std::string name() const override { return "the sample"; }

 private:
  std::span<const Records> batches_;
};

// Nothing after a long hash, or after a bucket for each region, moves a record to another region.
void drop_undeciding_parts(RowKey& key, int64_t regions) {
  for (size_t i = 0; i < key.parts.size() && key.parts[i].as<FieldPart>() == nullptr; ++i) {
    const auto* hash = key.parts[i].as<HashPart>();
    const auto* salt = key.parts[i].as<SaltPart>();
    if ((hash != nullptr && hash->bits() >= 16 && regions <= 1024) ||
        (salt != nullptr && salt->buckets >= regions)) {
      key.parts.resize(i + 1);
    }
  }
}

}  // namespace

WriteSkew::WriteSkew(Table table, const Profile& profile, int64_t regions, double limit, uint64_t seed)
    : table_(std::move(table)), records_(profile.kept()), limit_(limit), seed_(seed) {
  table_.splits = {.regions = regions};
}

WriteSkew::Result WriteSkew::measure(RowKey key) {
  const int64_t regions = *table_.splits.regions;
  // However little of that a short sample shows.
  if (key.lead() < key.parts.size() && rises(key.parts[key.lead()], table_.fields))
    return {static_cast<double>(regions), false};
  drop_undeciding_parts(key, regions);
  std::string name = key.separator;
  for (const KeyPart& part : key.parts) name += write_part(part, table_.fields);
  if (const auto known = results_.find(name); known != results_.end()) return known->second;

  table_.row_key = std::move(key);
  const size_t earlier = records_.size() / 3;
  KeptSample first(records_.first(std::max<size_t>(earlier, 1)), seed_);
  const RegionMap map = plan_splits(table_, &first).regions;
  const auto measure_from = [&](size_t batch) {
    // Regions for which the planner found no keys still count.
    Timeline timeline(table_, regions);
    std::vector<uint32_t> routed;
    KeptSample(records_.subspan(batch), seed_).scan(table_, {.fold = [&](const Batch& next) {
                                                      map.locate_each(next.keys, routed);
                                                      timeline.add(next.records, routed);
                                                      return true;
                                                    }});
    timeline.finish();
    return measure_skew(timeline, limit_);
  };
  const auto is_even = [&](const Skew& skew) {
    return !skew.is_hot && (skew.typical_window < limit_ || skew.typical_window <= skew.chance);
  };
  const Skew later = measure_from(earlier);
  Result result{later.typical_window, is_even(later)};
  if (result.is_even) {
    const Skew whole = measure_from(0);
    if (!is_even(whole)) result = {whole.typical_window, false};
  }
  return results_[name] = result;
}

}  // namespace hbplan
