// Memory for many short texts that die together.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

namespace hbplan {

// Hot loops copy and compare in whole words, so they read, and may write, this far past the end of a text.
inline constexpr size_t kReadAhead = 64;

// Copies `text` and returns its end. Both sides need kReadAhead bytes to spare, and those of `out` are lost.
inline char* copy_ahead(std::string_view text, char* out) {
  if (text.size() <= 16) {
    std::memmove(out, text.data(), 16);
  } else if (text.size() <= 48) {
    std::memmove(out, text.data(), 48);
  } else {
    std::memcpy(out, text.data(), text.size());
  }
  return out + text.size();
}

// An empty text that may be read ahead of.
inline std::string_view padded_empty() {
  static constexpr char kZeros[kReadAhead] = {};
  return {kZeros, kZeros};
}

class Arena {
 public:
  // `size` bytes, and kReadAhead more that later calls may hand out. Valid until clear().
  char* allocate(size_t size) {
    if (size >= left_) next_block(size);
    left_ -= size;
    next_ += size;
    return next_ - size;
  }

  std::string_view copy(std::string_view text) {
    char* const out = allocate(text.size());
    text.copy(out, text.size());
    return {out, text.size()};
  }

  // Keeps the memory for reuse.
  void clear() { used_blocks_ = left_ = 0; }

 private:
  struct Block {
    std::unique_ptr<char[]> bytes;
    size_t size = 0;
  };

  void next_block(size_t size) {
    if (used_blocks_ == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[used_blocks_++];
    if (block.size <= size) {
      block.size = std::max(size + size / 4 + 1, size_t{4096} << std::min<size_t>(used_blocks_, 8));
      block.bytes = std::make_unique_for_overwrite<char[]>(block.size + kReadAhead);
    }
    next_ = block.bytes.get();
    left_ = block.size;
  }

  std::vector<Block> blocks_;
  size_t used_blocks_ = 0;
  char* next_ = nullptr;
  size_t left_ = 0;
};

}  // namespace hbplan
