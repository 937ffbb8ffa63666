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
    uint16_t key_size, lead_size;
    float weight;    // What the record counts for.
    float priority;  // It is kept while this is at least the threshold.
  };

  // With `keeps_leads`, the values of the lead fields are kept beside each key.
  KeySample(const Table& table, size_t capacity, uint64_t seed, bool keeps_leads);

  // In the stream's order. A record's chance follows its weight, which is 1 if `weights` is empty.
  void add(const Batch& batch, std::span<const uint32_t> weights);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] ByteView key(const Entry& entry) const {
    return {bytes_.get() + entry.offset, entry.key_size};
  }
  // The lead fields' texts, joined by ", ".
  [[nodiscard]] std::string_view lead(const Entry& entry) const {
    return {bytes_.get() + entry.offset + entry.key_size, entry.lead_size};
  }
  // The weight of the records that an entry stands for.
  [[nodiscard]] double stands_for(const Entry& entry) const {
    return std::max<double>(entry.weight, threshold_);
  }
  [[nodiscard]] bool is_whole() const { return threshold_ == 0; }

 private:
  [[gnu::noinline]] void keep(const Batch& batch, size_t i, float weight, float priority);
  void thin_out();

  std::optional<FieldId> time_;
  std::vector<FieldId> leads_;
  size_t capacity_;
  uint64_t seed_;
  uint64_t seen_ = 0;
  float threshold_ = 0;
  std::vector<Entry> entries_;
  size_t room_;
  size_t used_ = 0;
  std::unique_ptr<char[]> bytes_;
};

// Whether these records, taken in order of arrival, move through their range of keys instead of covering
// it. If so, no choice of splits can spread them. False if they are too few to tell.
bool drifts(const KeySample& sample, std::span<const KeySample::Entry> entries);

// The entries in order of arrival, cut into `count` parts of about as many distinct instants each.
std::vector<std::span<const KeySample::Entry>> slices_of_time(std::vector<KeySample::Entry>& entries,
                                                              size_t count);

}  // namespace hbplan
