// An HFile's bloom filter, bit for bit: how well a codec shrinks it depends on how full it is.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.h"

namespace hbplan {

enum class Bloom { none, row, rowcol, rowprefix };

template <>
inline const std::vector<std::string_view> kNames<Bloom>{"NONE", "ROW", "ROWCOL", "ROWPREFIX_FIXED_LENGTH"};

// One chunk of at most 128 KiB, for an error rate of 1%.
class BloomChunk {
 public:
  // Without `with_bits` the chunk has the right size but stays blank, which is quicker.
  BloomChunk(Bloom type, bool with_bits);

  // Each distinct key once.
  void add(std::string_view key);
  [[nodiscard]] bool empty() const { return keys_ == 0; }
  [[nodiscard]] bool full() const { return keys_ == capacity_; }
  // The bits, folded to the smallest size that holds the keys. Starts a new chunk.
  std::string finish();

 private:
  struct Hashes {
    uint32_t start;
    uint32_t step;
  };

  size_t capacity_;
  uint32_t hashes_per_key_;
  bool with_bits_;
  size_t keys_ = 0;
  std::vector<Hashes> hashes_;
};

}  // namespace hbplan
