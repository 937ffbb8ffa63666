// Lays cells out in one HFile data block, byte for byte as each of HBase's block encodings does.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/names.h"
#include "storage/cell.h"

namespace hbplan {

enum class BlockEncoding { none, prefix, diff, fast_diff, row_index_v1 };

template <>
inline const std::vector<std::string_view> kNames<BlockEncoding>{"NONE", "PREFIX", "DIFF", "FAST_DIFF",
                                                                 "ROW_INDEX_V1"};

// Bytes after the block encoding and before compression. After it, the parts cannot be told apart.
struct ByteParts {
  int64_t key = 0;    // Row keys.
  int64_t names = 0;  // Families and qualifiers.
  int64_t values = 0;
  int64_t overhead = 0;  // Lengths, timestamps, types, block headers, indexes, bloom filters and trailers.

  [[nodiscard]] int64_t total() const { return key + names + values + overhead; }
  ByteParts& operator+=(const ByteParts& other);
};

// Writes the key_size() bytes of a cell's key, and returns their end.
char* write_key(char* out, const Cell& cell);

class BlockBuilder {
 public:
  explicit BlockBuilder(BlockEncoding encoding) : encoding_(encoding) {}

  // Cells come in order. The builder copies what it needs.
  void add(const Cell& cell);
  // The block's payload, valid until the next add(), which starts a new block.
  std::string_view finish();

  [[nodiscard]] bool empty() const { return plain_size_ == 0; }
  // HBase cuts a block by the larger of its plain and encoded sizes.
  [[nodiscard]] size_t fill() const { return std::max(plain_size_, size_ + row_offsets_.size() - kHeader); }
  // The cell added last, also across blocks. Only FAST_DIFF and DIFF keep its value.
  [[nodiscard]] const Cell& last() const { return last_; }
  // Of all blocks so far; `overhead` is left to the caller.
  [[nodiscard]] const ByteParts& parts() const { return parts_; }

 private:
  // Room for the encoding's id (2) and the block's plain size (4).
  static constexpr size_t kHeader = 6;

  char* add_plain(char* out, const Cell& cell);
  char* add_prefix(char* out, const Cell& cell);
  char* add_diff(char* out, const Cell& cell);
  char* add_fast_diff(char* out, const Cell& cell);
  char* add_unshared_names(char* out, const Cell& cell);
  char* add_value(char* out, const Cell& cell);
  [[nodiscard]] size_t shared_with_last(const Cell& cell) const;
  void remember(const Cell& cell);
  void reserve(size_t more);

  BlockEncoding encoding_;
  std::string buffer_;
  size_t size_ = kHeader;
  size_t plain_size_ = 0;
  std::string row_offsets_;
  Cell last_;
  std::string last_bytes_;
  ByteParts parts_;
};

}  // namespace hbplan
