// A sample's writes with their keys and regions: all of them while they fit, and then a random choice.
#pragma once

#include <vector>

#include "spread/traffic.h"
#include "workload/field_motion.h"
#include "workload/sample.h"

namespace hbplan {

class Arrivals {
 public:
  // The table must have a row key, and outlive it.
  Arrivals(const Table& table, uint64_t seed);

  // In the sample's order, with the region of each record.
  void add(const Batch& batch, std::span<const uint32_t> regions);
  // Puts the writes in order of arrival, and those of one instant in the sample's order. Call it once, after
  // the last add() and before anything below.
  void finish();

  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  // Of the whole sample.
  [[nodiscard]] int64_t writes() const { return writes_; }
  [[nodiscard]] ByteView key(size_t request) const { return keys_[order_[request]]; }
  // They hold only the key's fields and the time.
  [[nodiscard]] const Records& records() const { return records_; }
  [[nodiscard]] size_t record(size_t request) const { return order_[request]; }
  // Of each part of the key.
  [[nodiscard]] const std::vector<Motion>& motions() const { return motions_; }

  // What a draw's value is made of.
  struct Depth {
    std::vector<FieldId> fields;
    size_t last_part;
  };
  [[nodiscard]] const std::vector<Depth>& depths() const { return depths_; }

 private:
  void keep(const Records& from, size_t record, ByteView key, Request request, uint64_t lot);
  void thin_out();
  void choose_depths(std::span<const Motion> fields);

  const Table& table_;
  std::vector<FieldId> fields_;
  uint64_t seed_;
  size_t capacity_;
  int64_t writes_ = 0;
  uint64_t highest_lot_ = UINT64_MAX;  // Each write draws a lot, and is kept while that is no higher.
  size_t bytes_ = 0;

  Records records_;
  std::vector<ByteView> keys_;
  std::vector<uint64_t> lots_;
  Traffic traffic_;
  std::vector<uint32_t> order_;
  std::vector<Motion> motions_;
  std::vector<Depth> depths_;
};

}  // namespace hbplan
