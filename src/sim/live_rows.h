// The rows of an excerpt that a read can see, in key order. Every write counts as fresh, so the TTL does not
// apply.
#pragma once

#include <span>
#include <vector>

#include "sim/excerpt.h"

namespace hbplan {

class LiveRows {
 public:
  // The excerpt must outlive it.
  LiveRows(const Table& table, const Excerpt& excerpt);

  [[nodiscard]] size_t size() const { return keys_.size(); }
  [[nodiscard]] ByteView key(size_t row) const { return keys_[row]; }
  // The first row that is not below the key.
  [[nodiscard]] size_t seek(ByteView key) const;
  // The writes of which a cell is still visible.
  [[nodiscard]] std::span<const Excerpt::Entry* const> writes(size_t row) const {
    return std::span(writes_).subspan(first_write_[row], first_write_[row + 1] - first_write_[row]);
  }
  // What the row's cells in a family take in a data block, before the encoding.
  [[nodiscard]] float bytes(size_t row, size_t family) const { return bytes_[row * families_ + family]; }

 private:
  size_t families_;
  std::vector<ByteView> keys_;
  std::vector<const Excerpt::Entry*> writes_;
  std::vector<uint32_t> first_write_{0};
  std::vector<float> bytes_;
};

}  // namespace hbplan
