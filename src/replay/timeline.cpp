#include "replay/timeline.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <limits>

#include "base/expect.h"
#include "base/random.h"
#include "plan/key_sample.h"

namespace hbplan {
namespace {

constexpr size_t kCounters = size_t{1} << 19;
constexpr int64_t kBurstMs = 2000;
// Without `workload.time`, a burst ends after about one batch of a client.
constexpr int64_t kBurstRecords = 1000;

struct MixBits {
  size_t operator()(int64_t value) const { return mix_bits(value); }
};

}  // namespace

struct Timeline::Index : tsl::robin_map<int64_t, size_t, MixBits> {};

Timeline::Timeline(const Table& table, size_t regions)
    : time_(table.workload.time),
      leads_(lead_fields(table.row_key)),
      regions_(regions),
      most_ticks_(std::clamp<size_t>(kCounters / regions, regions > 20'000 ? 128 : 1024, 32768)),
      index_(std::make_unique<Index>()),
      first_(std::numeric_limits<int64_t>::max()),
      last_(std::numeric_limits<int64_t>::min()) {
  // If the key starts with a time, records with the same time are a hotspot, and must not count as one burst.
  if (std::all_of(leads_.begin(), leads_.end(),
                  [&](FieldId id) { return id == time_ || table.fields[id].type == FieldType::time; }))
    leads_.clear();
  last_leads_.resize(leads_.size());
  writes_.reserve(most_ticks_ * regions);
}

Timeline::Timeline(Timeline&&) noexcept = default;
Timeline::~Timeline() = default;

size_t Timeline::find_tick(int64_t instant) {
  while (true) {
    if (const auto found = index_->find(instant >> shift_); found != index_->end()) return found->second;
    if (ticks_.size() < most_ticks_) break;
    coarsen();
  }
  index_->emplace(instant >> shift_, ticks_.size());
  ticks_.push_back({instant >> shift_});
  writes_.resize(writes_.size() + regions_);
  return ticks_.size() - 1;
}

void Timeline::coarsen() {
  ++shift_;
  index_->clear();
  size_t kept = 0;
  for (size_t i = 0; i < ticks_.size(); ++i) {
    Tick tick = ticks_[i];
    tick.number >>= 1;
    const auto [entry, is_new] = index_->emplace(tick.number, kept);
    const uint32_t* const from = &writes_[i * regions_];
    uint32_t* const to = &writes_[entry->second * regions_];
    if (is_new) {
      if (kept != i) std::copy_n(from, regions_, to);
      ticks_[kept++] = tick;
      continue;
    }
    std::transform(from, from + regions_, to, to, std::plus());
    Tick& other = ticks_[entry->second];
    other.writes += tick.writes;
    other.bursts += tick.bursts;
    other.burst_squares += tick.burst_squares;
  }
  ticks_.resize(kept);
  writes_.resize(kept * regions_);
}

bool Timeline::continues_burst(const Records& records, size_t i, int64_t instant) const {
  const uint64_t distance = static_cast<uint64_t>(std::max(instant, burst_start_)) -
                            static_cast<uint64_t>(std::min(instant, burst_start_));
  if (leads_.empty() || distance >= static_cast<uint64_t>(time_ ? kBurstMs : kBurstRecords)) return false;
  for (size_t lead = 0; lead < leads_.size(); ++lead) {
    const std::vector<std::string_view>& values = records.columns[leads_[lead]].text;
    if (values[i] != (i > 0 ? values[i - 1] : last_leads_[lead])) return false;
  }
  return true;
}

void Timeline::add(const Records& records, std::span<const uint32_t> regions) {
  expect(regions.size() <= records.size);
  const int64_t* const times = time_ ? records.columns[*time_].number.data() : nullptr;
  const auto instant_of = [&](size_t i) {
    return times != nullptr ? times[i] : records_ + static_cast<int64_t>(i);
  };
  for (size_t i = 0; i < regions.size();) {
    // One stretch of records in the same tick.
    const size_t position = find_tick(instant_of(i)), start = i;
    Tick& tick = ticks_[position];
    uint32_t* const writes = &writes_[position * regions_];
    int64_t bursts = 0, squares = 0;
    for (; i < regions.size() && instant_of(i) >> shift_ == tick.number; ++i) {
      const int64_t instant = instant_of(i);
      first_ = std::min(first_, instant);
      last_ = std::max(last_, instant);
      ++writes[regions[i]];
      if (regions[i] != last_region_ || !continues_burst(records, i, instant)) {
        ++bursts;
        burst_start_ = instant;
        burst_size_ = 0;
      }
      squares += 2 * burst_size_++ + 1;
      last_region_ = regions[i];
    }
    tick.writes += static_cast<int64_t>(i - start);
    tick.bursts += bursts;
    tick.burst_squares += static_cast<double>(squares);
  }
  records_ += static_cast<int64_t>(regions.size());
  for (size_t lead = 0; lead < leads_.size() && !regions.empty(); ++lead) {
    last_leads_[lead] = records.columns[leads_[lead]].text[regions.size() - 1];
  }
}

void Timeline::finish() {
  const auto earlier = [](const Tick& a, const Tick& b) { return a.number < b.number; };
  if (std::is_sorted(ticks_.begin(), ticks_.end(), earlier)) return;
  std::sort(ticks_.begin(), ticks_.end(), earlier);
  std::vector<uint32_t> sorted;
  sorted.reserve(writes_.size());
  for (const Tick& tick : ticks_) {
    const std::span<const uint32_t> writes = writes_in(index_->at(tick.number));
    sorted.insert(sorted.end(), writes.begin(), writes.end());
  }
  writes_ = std::move(sorted);
}

Heatmap make_heatmap(const Timeline& timeline, size_t most_columns) {
  const std::vector<Timeline::Tick>& ticks = timeline.ticks();
  Heatmap map{std::min(most_columns, ticks.size()), timeline.has_time(), timeline.first_instant(),
              timeline.last_instant()};
  map.writes.resize(map.columns * timeline.regions());
  const auto since_first = [&](size_t tick) {
    return static_cast<double>(ticks[tick].number) - static_cast<double>(ticks[0].number);
  };
  for (size_t tick = 0; tick < ticks.size(); ++tick) {
    const double place =
        since_first(tick) * static_cast<double>(map.columns) / (since_first(ticks.size() - 1) + 1);
    const size_t column = std::min(static_cast<size_t>(place), map.columns - 1);
    const std::span<const uint32_t> writes = timeline.writes_in(tick);
    for (size_t region = 0; region < writes.size(); ++region)
      map.writes[region * map.columns + column] += writes[region];
  }
  return map;
}

}  // namespace hbplan
