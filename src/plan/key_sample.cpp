#include "plan/key_sample.h"

#include <algorithm>
#include <array>

#include "base/random.h"

namespace hbplan {
namespace {

// Long keys use up the room before there are `capacity` of them.
constexpr size_t kBytesPerEntry = 44;
constexpr size_t kLeastRoom = size_t{16} << 20;
constexpr size_t kLongestLead = 200;

}  // namespace

std::vector<FieldId> lead_fields(const RowKey& key) {
  return key.lead() < key.parts.size() ? key.parts[key.lead()].inputs() : std::vector<FieldId>{};
}

KeySample::KeySample(const Table& table, size_t capacity, uint64_t seed, bool keeps_leads)
    : time_(table.workload.time),
      leads_(keeps_leads ? lead_fields(table.row_key) : std::vector<FieldId>{}),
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
    const float weight = weights.empty() ? 1 : static_cast<float>(weights[i]);
    const float draw = static_cast<float>(static_cast<int64_t>(mix_bits(first + i) >> 24) + 1) * 0x1p-40F;
    if (weight < threshold * draw) continue;
    keep(batch, i, weight, weight / draw);
    threshold = threshold_;
  }
  seen_ += batch.keys.size();
}

void KeySample::keep(const Batch& batch, size_t i, float weight, float priority) {
  const ByteView key = batch.keys[i];
  const size_t most_bytes = key.size() + (kLongestLead + 2) * leads_.size();
  while (entries_.size() == capacity_ || used_ + most_bytes > room_) {
    thin_out();
    if (priority < threshold_) return;
  }
  char* const start = bytes_.get() + used_;
  char* end = copy_ahead(key, start);
  for (const FieldId& id : leads_) {
    if (&id != leads_.data()) end = std::copy_n(", ", 2, end);
    end = copy_ahead(batch.records.columns[id].text[i].substr(0, kLongestLead), end);
  }
  entries_.push_back({time_ ? batch.records.columns[*time_].number[i] : static_cast<int64_t>(seen_ + i),
                      static_cast<uint32_t>(used_), static_cast<uint16_t>(key.size()),
                      static_cast<uint16_t>(std::min<size_t>(end - start - key.size(), UINT16_MAX)), weight,
                      priority});
  used_ += entries_.back().key_size + entries_.back().lead_size;
}

void KeySample::thin_out() {
  // Drops about a third, going by the priorities of a few.
  std::vector<float> priorities;
  for (size_t i = 0; i < entries_.size(); i += entries_.size() / 1024 + 1)
    priorities.push_back(entries_[i].priority);
  const auto third = priorities.begin() + static_cast<std::ptrdiff_t>(priorities.size() / 3);
  std::nth_element(priorities.begin(), third, priorities.end());
  threshold_ = *third * 1.0001F;

  size_t kept = 0, end = 0;
  for (Entry entry : entries_) {
    if (entry.priority < threshold_) continue;
    const size_t size = entry.key_size + entry.lead_size;
    std::memmove(bytes_.get() + end, bytes_.get() + entry.offset, size);
    entry.offset = static_cast<uint32_t>(end);
    entries_[kept++] = entry;
    end += size;
  }
  entries_.resize(kept);
  used_ = end;
}

std::vector<std::span<const KeySample::Entry>> slices_of_time(std::vector<KeySample::Entry>& entries,
                                                              size_t count) {
  const auto earlier = [](const KeySample::Entry& a, const KeySample::Entry& b) {
    return a.arrival < b.arrival;
  };
  if (!std::is_sorted(entries.begin(), entries.end(), earlier))
    std::stable_sort(entries.begin(), entries.end(), earlier);
  std::vector<size_t> instants;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (i == 0 || entries[i].arrival != entries[i - 1].arrival) instants.push_back(i);
  }
  count = std::min(count, instants.size());
  const size_t instant_count = instants.size();
  instants.push_back(entries.size());
  std::vector<std::span<const KeySample::Entry>> slices;
  for (size_t i = 0; i < count; ++i) {
    const size_t first = instants[i * instant_count / count],
                 last = instants[(i + 1) * instant_count / count];
    slices.emplace_back(entries.data() + first, last - first);
  }
  return slices;
}

bool drifts(const KeySample& sample, std::span<const KeySample::Entry> entries) {
  constexpr size_t kRanges = 4, kSlices = 9, kLeastEntries = 20 * kSlices, kMostEntries = 20'000;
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
  const auto slices = slices_of_time(some, kSlices);
  for (const auto slice : slices) {
    std::array<size_t, kRanges> counts{};
    for (const KeySample::Entry& entry : slice) ++counts[ranges.locate(sample.key(entry))];
    if (10 * *std::max_element(counts.begin(), counts.end()) > 7 * slice.size()) ++crowded;
  }
  return 2 * crowded > slices.size();
}

}  // namespace hbplan
