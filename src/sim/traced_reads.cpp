#include "sim/traced_reads.h"

#include <algorithm>

namespace hbplan {
namespace {

constexpr size_t kMostChosen = 500'000;

}  // namespace

TracedReads::TracedReads(const Table& table, const RegionMap& regions)
    : regions_(regions), has_time_(table.workload.time), by_region_(regions.size()) {}

void TracedReads::add(const Batch& batch) {
  for (const TracedRead& traced : batch.reads) {
    const Read read{has_time_ ? traced.time : reads_ + writes_ + static_cast<int64_t>(traced.writes_before),
                    regions_.locate(traced.key)};
    ++reads_;
    ++by_region_[read.region];
    gets_ += traced.operation == Operation::get ? 1 : 0;
    if (chosen_.size() < kMostChosen) {
      chosen_.push_back(read);
    } else if (const uint64_t place = random_.below(reads_); place < kMostChosen) {
      chosen_[place] = read;
    }
  }
  writes_ += static_cast<int64_t>(batch.keys.size());
}

std::optional<ReadLoad> TracedReads::finish() const {
  if (reads_ == 0) return std::nullopt;
  ReadLoad load(regions_.size());
  load.is_traced = true;
  load.draws = static_cast<double>(reads_);
  const auto [first, last] = std::ranges::minmax(chosen_, {}, &Read::instant);
  for (const Read& read : chosen_) {
    load.add(read.region, window_of(read.instant, first.instant, last.instant),
             load.draws / static_cast<double>(chosen_.size()));
  }
  load.by_region = by_region_;
  load.finish();
  return load;
}

}  // namespace hbplan
