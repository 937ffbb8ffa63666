#include "replay/traced_reads.h"

#include <algorithm>

#include "spread/peak.h"
#include "workload/kept_records.h"

namespace hbplan {
namespace {

constexpr size_t kMostChosen = 200'000;

}  // namespace

TracedReads::TracedReads(const Table& table, const RegionMap& regions)
    : table_(table),
      regions_(regions),
      has_time_(table.workload.time),
      lead_start_(table.row_key.constant_prefix().size()),
      lead_width_(width_of(table.row_key.lead_part(), table.fields)),
      by_region_(regions.size()) {}

// The key up to the end of its first variable part, or the whole key if that end cannot be found.
ByteView TracedReads::lead_of(ByteView key) const {
  const Bytes& separator = table_.row_key.separator;
  if (lead_width_.is_fixed()) return key.substr(0, lead_start_ + lead_width_.least);
  return separator.empty() ? key : key.substr(0, key.find(separator, lead_start_));
}

void TracedReads::add(const Batch& batch) {
  for (const TracedRead& traced : batch.reads) {
    const Read read{has_time_ ? traced.time : reads_ + writes_ + static_cast<int64_t>(traced.writes_before),
                    static_cast<uint32_t>(regions_.locate(traced.key)), fingerprint(lead_of(traced.key), 0),
                    fingerprint(traced.key, 0)};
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

std::optional<ReadLoad> TracedReads::finish(const SkewLimits& limits) {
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
  load.finish(server_count(table_));

  std::ranges::stable_sort(chosen_, {}, &Read::instant);
  Traffic traffic{.has_time = has_time_ && first.instant != last.instant,
                  .stands_for = load.draws / static_cast<double>(chosen_.size())};
  for (const Read& read : chosen_) traffic.requests.push_back({read.instant, read.region});
  find_draws(traffic, {2, [&](size_t depth, size_t read) {
                         return depth == 0 ? chosen_[read].lead : chosen_[read].key;
                       }});
  SkewMeter meter(traffic.draws, regions_.size(), server_count(table_));
  const Peak peak = find_peak(traffic, meter, limits);
  load.peak = peak.skew;
  load.is_steady = peak.skew == peak.steady;
  if (table_.workload.rows_per_day && writes_ > 0)
    load.per_second =
        *table_.workload.rows_per_day * kSecondMs / kDayMs * load.draws / static_cast<double>(writes_);
  return load;
}

}  // namespace hbplan
