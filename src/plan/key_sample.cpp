#include "plan/key_sample.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/random.h"
#include "workload/field_dates.h"

namespace hbplan {
namespace {

// Long keys use up the room before there are `capacity` of them.
constexpr size_t kBytesPerEntry = 44;
constexpr size_t kLeastRoom = size_t{16} << 20;

}  // namespace

std::vector<FieldId> lead_fields(const RowKey& key) {
  return key.lead() < key.parts.size() ? key.lead_part().inputs() : std::vector<FieldId>{};
}

KeySample::KeySample(const Table& table, size_t capacity, uint64_t seed)
    : time_(table.workload.time),
      capacity_(capacity),
      seed_(mix_bits(seed)),
      room_(std::max(capacity * kBytesPerEntry, kLeastRoom)) {
  // Pages that are never touched cost nothing, and growing would briefly need twice the memory.
  entries_.reserve(capacity);
  bytes_ = std::make_unique_for_overwrite<char[]>(room_ + kReadAhead);
}

void KeySample::add(const Batch& batch, std::span<const uint32_t> weights) {
  const uint64_t first = seed_ + seen_;
  float threshold = threshold_;
  for (size_t i = 0, size = batch.keys.size(); i < size; ++i) {
    // Threshold sampling: the priority is the weight over a uniform draw from (0, 1].
    const auto weight = static_cast<float>(weights[i]);
    const float draw = static_cast<float>(static_cast<int64_t>(mix_bits(first + i) >> 24) + 1) * 0x1p-40F;
    if (weight < threshold * draw) continue;
    keep(batch, i, weight, weight / draw);
    threshold = threshold_;
  }
  seen_ += batch.keys.size();
}

void KeySample::keep(const Batch& batch, size_t i, float weight, float priority) {
  const ByteView key = batch.keys[i];
  while (entries_.size() == capacity_ || used_ + key.size() > room_) {
    thin_out();
    if (priority < threshold_) return;
  }
  copy_ahead(key, bytes_.get() + used_);
  entries_.push_back({time_ ? batch.records.columns[*time_].number[i] : static_cast<int64_t>(seen_ + i),
                      static_cast<uint32_t>(used_), static_cast<uint32_t>(key.size()), weight, priority});
  used_ += key.size();
}

void KeySample::thin_out() {
  // Drops the third of the keys with the lowest priority. The cut-off is estimated from a few of them.
  std::vector<float> priorities;
  for (size_t i = 0; i < entries_.size(); i += entries_.size() / 1024 + 1)
    priorities.push_back(entries_[i].priority);
  const auto third = priorities.begin() + static_cast<std::ptrdiff_t>(priorities.size() / 3);
  std::nth_element(priorities.begin(), third, priorities.end());
  threshold_ = *third * 1.0001F;

  size_t kept = 0, end = 0;
  for (Entry entry : entries_) {
    if (entry.priority < threshold_) continue;
    const size_t size = entry.key_size;
    std::memmove(bytes_.get() + end, bytes_.get() + entry.offset, size);
    entry.offset = static_cast<uint32_t>(end);
    entries_[kept++] = entry;
    end += size;
  }
  entries_.resize(kept);
  used_ = end;
}

bool drifts(const KeySample& sample) {
  constexpr size_t kRanges = 4, kSlices = 9, kLeastEntries = 20 * kSlices, kMostEntries = 20'000;
  const std::vector<KeySample::Entry>& entries = sample.entries();
  if (entries.size() < kLeastEntries) return false;
  std::vector<KeySample::Entry> some;
  std::vector<ByteView> keys;
  for (size_t i = 0; i < entries.size(); i += entries.size() / kMostEntries + 1) {
    some.push_back(entries[i]);
    keys.push_back(sample.key(entries[i]));
  }
  std::sort(keys.begin(), keys.end());
  std::vector<Bytes> quartiles;
  for (size_t i = 1; i < kRanges; ++i) quartiles.emplace_back(keys[i * keys.size() / kRanges]);
  const RegionMap ranges(quartiles);

  // Records that cover their range put a quarter of each slice in each quartile.
  size_t crowded = 0;
  std::ranges::stable_sort(some, {}, &KeySample::Entry::arrival);
  for (size_t slice = 0, size = some.size() / kSlices; slice < kSlices; ++slice) {
    std::array<size_t, kRanges> counts{};
    for (const KeySample::Entry& entry : std::span(some).subspan(slice * size, size))
      ++counts[ranges.locate(sample.key(entry))];
    if (10 * std::ranges::max(counts) > 7 * size) ++crowded;
  }
  return 2 * crowded > kSlices;
}

bool starts_with_today(const KeySample& sample, const RowKey& key) {
  constexpr size_t kProbes = 1000, kFewDays = 7, kDateBytes = 8;
  const std::vector<KeySample::Entry>& entries = sample.entries();
  std::set<ByteView> dates;
  for (size_t i = 0; i < entries.size(); i += entries.size() / kProbes + 1) {
    const ByteView lead = sample.key(entries[i]).substr(key.constant_prefix().size());
    if (!starts_with_date(lead)) return false;
    dates.insert(lead.substr(0, kDateBytes));
  }
  return dates.size() <= kFewDays;
}

}  // namespace hbplan
