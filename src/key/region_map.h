// Routes row keys to regions in HBase's order. Immutable once built, so threads may share it.
#pragma once

#include <span>
#include <vector>

#include "key/bytes.h"

namespace hbplan {

class RegionMap {
 public:
  // Sorts the split keys as HBase does, and leaves out the empty and repeated ones that it would refuse.
  explicit RegionMap(std::vector<Bytes> boundaries);
  RegionMap() : RegionMap(std::vector<Bytes>()) {}

  [[nodiscard]] size_t size() const { return boundaries_.size() + 1; }
  [[nodiscard]] const std::vector<Bytes>& boundaries() const { return boundaries_; }
  // Empty at the ends of the table.
  [[nodiscard]] ByteView start(size_t region) const {
    return region == 0 ? ByteView() : boundaries_[region - 1];
  }
  [[nodiscard]] ByteView end(size_t region) const {
    return region == boundaries_.size() ? ByteView() : boundaries_[region];
  }

  // A key equal to a boundary belongs to the region that starts there.
  [[nodiscard]] size_t locate(ByteView key) const;
  // The same for many keys, faster.
  void locate_each(std::span<const ByteView> keys, std::vector<uint32_t>& regions) const;

 private:
  std::vector<Bytes> boundaries_;
  Bytes prefix_;                 // What all boundaries start with.
  std::vector<uint64_t> words_;  // The eight bytes of each after it, after a 0 and padded to a power of two.
};

}  // namespace hbplan
