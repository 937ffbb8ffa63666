// The rows of an excerpt that a read can see, in key order. Every write counts as fresh, so the TTL does not
// apply.
#pragma once

#include <span>
#include <vector>

#include "estimate/excerpt.h"
#include "storage/retention.h"

namespace hbplan {

class LiveRows {
 public:
  // The table and the excerpt must outlive it.
  LiveRows(const Table& table, const Excerpt& excerpt);

  [[nodiscard]] size_t size() const { return keys_.size(); }
  [[nodiscard]] ByteView key(size_t row) const { return keys_[row]; }
  // The first row that is not below the key.
  [[nodiscard]] size_t seek(ByteView key) const;
  // The writes of which a cell is still visible.
  [[nodiscard]] std::span<const Excerpt::Entry* const> writes(size_t row) const {
    return std::span(writes_).subspan(first_write_[row], first_write_[row + 1] - first_write_[row]);
  }
  // The serialized size of the row's cells in a family.
  [[nodiscard]] float bytes(size_t row, size_t family) const { return bytes_[row * rules_.size() + family]; }
  // Those cells, in order. Each one's sequence id is the number of its record.
  void cells(size_t row, size_t family, Arena& names, std::vector<Cell>& cells) const;

 private:
  void write(std::span<const Excerpt::Entry* const> writes, Arena& names, std::vector<Cell>& cells) const;
  [[nodiscard]] int64_t timestamp_of(const Excerpt::Entry& write) const;
  void keep_visible(std::span<const Cell> written, size_t family, std::vector<Cell>& cells) const;

  const Table& table_;
  const Excerpt& excerpt_;
  std::vector<RetentionRules> rules_;  // By family.
  std::vector<ByteView> keys_;
  std::vector<const Excerpt::Entry*> writes_;
  std::vector<uint32_t> first_write_{0};
  std::vector<float> bytes_;
};

}  // namespace hbplan
