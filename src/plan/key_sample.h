// A bounded random choice of a stream's keys: all of them, while they fit.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "key/region_map.h"
#include "workload/sample.h"

namespace hbplan {

// The fields that decide where a record goes: those of the key's first part that is no literal.
std::vector<FieldId> lead_fields(const RowKey& key);

class KeySample {
 public:
  struct Entry {
    int64_t arrival;  // The workload's time, or else the record's number.
    uint32_t offset;
    uint32_t key_size;
    float weight;    // What the record counts for.
    float priority;  // It is kept while this is at least the threshold.
  };

  KeySample(const Table& table, size_t capacity, uint64_t seed);

  // In the stream's order. A record's chance follows its weight.
  void add(const Batch& batch, std::span<const uint32_t> weights);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] ByteView key(const Entry& entry) const {
    return {bytes_.get() + entry.offset, entry.key_size};
  }
  // The weight of the records that an entry stands for.
  [[nodiscard]] double stands_for(const Entry& entry) const {
    return std::max<double>(entry.weight, threshold_);
  }

 private:
  [[gnu::noinline]] void keep(const Batch& batch, size_t i, float weight, float priority);
  void thin_out();

  std::optional<FieldId> time_;
  size_t capacity_;
  uint64_t seed_;
  uint64_t seen_ = 0;
  float threshold_ = 0;
  std::vector<Entry> entries_;
  size_t room_;
  size_t used_ = 0;
  std::unique_ptr<char[]> bytes_;
};

// Whether the keys, taken in order of arrival, move through their range instead of covering it. If so, no
// choice of splits can spread them. False if they are too few to tell.
bool drifts(const KeySample& sample);

// Whether the keys start with the dates of a few days at most, though the spec may not call that a time.
bool starts_with_today(const KeySample& sample, const RowKey& key);

}  // namespace hbplan
