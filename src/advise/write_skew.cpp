#include "advise/write_skew.h"

#include <algorithm>

#include "key/key_encoder.h"
#include "key/part_traits.h"
#include "plan/planner.h"
#include "spec/write_spec.h"
#include "spread/spread.h"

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
  for (size_t i = 0; i < key.parts.size() && key.parts[i].value() == nullptr; ++i) {
    const PartFacts facts = key.parts[i].facts();
    if ((facts.hash_bits >= 16 && regions <= 1024) || facts.salt_buckets >= regions) key.parts.resize(i + 1);
  }
}

}  // namespace

WriteSkew::WriteSkew(Table table, const Profile& profile, int64_t regions, const SkewLimits& limits,
                     uint64_t seed)
    : table_(std::move(table)), records_(profile.kept()), limits_(limits), seed_(seed) {
  table_.splits = {.regions = regions};
}

WriteSkew::Result WriteSkew::measure(RowKey key) {
  const int64_t regions = *table_.splits.regions;
  drop_undeciding_parts(key, regions);
  std::string name = key.separator;
  for (const KeyPart& part : key.parts) name += write_part(part, table_.fields);
  if (const auto known = results_.find(name); known != results_.end()) return known->second;

  table_.row_key = std::move(key);
  KeptSample sample(records_, seed_);
  const Plan plan = plan_splits(table_, &sample);
  Arrivals arrivals(table_, seed_);
  std::vector<uint32_t> routed;
  sample.scan(table_, {.fold = [&](const Batch& batch) {
                plan.regions.locate_each(batch.keys, routed);
                arrivals.add(batch, routed);
                return true;
              }});
  arrivals.finish();
  // Regions for which the planner found no keys still count.
  const Spread spread = judge_spread(table_, plan, regions, arrivals, limits_);
  return results_[name] = {spread.peak, !spread.hotspot};
}

}  // namespace hbplan
