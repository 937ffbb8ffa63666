// Java's ways of writing numbers. Each writes at `out`, which must have room, and returns the new end.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace hbplan::wire {

inline constexpr size_t kLongestNumber = 10;

// The low `Width` bytes, most significant first.
template <size_t Width>
char* fixed(char* out, uint64_t value) {
  static_assert(std::endian::native == std::endian::little);
  const uint64_t swapped = __builtin_bswap64(value << (64 - 8 * Width));
  std::memcpy(out, &swapped, Width);
  return out + Width;
}

// Seven bits a byte, least significant first.
inline char* varint(char* out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

inline size_t varint_size(uint64_t value) { return (std::bit_width(value | 1) + 6) / 7; }

// The fewest bytes that hold the value, and at least one.
inline size_t bytes_to_fit(uint64_t value) { return (std::bit_width(value | 1) + 7) / 8; }

// Hadoop's vlong, for a value that is not negative.
inline char* vlong(char* out, uint64_t value) {
  if (value < 0x80) return fixed<1>(out, value);
  size_t size = bytes_to_fit(value);
  *out++ = static_cast<char>(0x90 - size);
  while (size-- > 0) *out++ = static_cast<char>(value >> (8 * size));
  return out;
}

// Copies a text of `Width` to twice `Width` bytes as its two ends.
template <size_t Width>
void copy_ends(char* out, std::string_view text) {
  std::memcpy(out, text.data(), Width);
  std::memcpy(out + text.size() - Width, text.data() + text.size() - Width, Width);
}

// The parts of a cell are so short that a call to memcpy costs more than the copy.
[[gnu::always_inline]] inline char* bytes(char* out, std::string_view text) {
  if (text.size() > 32) {
    std::memcpy(out, text.data(), text.size());
  } else if (text.size() >= 16) {
    copy_ends<16>(out, text);
  } else if (text.size() >= 8) {
    copy_ends<8>(out, text);
  } else if (text.size() >= 4) {
    copy_ends<4>(out, text);
  } else if (text.size() >= 2) {
    copy_ends<2>(out, text);
  } else if (!text.empty()) {
    copy_ends<1>(out, text);
  }
  return out + text.size();
}

// append(text, fixed<4>, 7) adds a number to a string.
inline void append(std::string& text, char* (*write)(char*, uint64_t), uint64_t value) {
  char buffer[kLongestNumber];
  text.append(buffer, write(buffer, value));
}

}  // namespace hbplan::wire
