// Byte strings, and HBase's way of writing them as text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hbplan {

// Both compare as unsigned bytes, a prefix before its extensions: HBase's order.
using Bytes = std::string;
using ByteView = std::string_view;

inline constexpr size_t kMaxRowKeyBytes = 32767;

// Bytes.toStringBinary: printable ASCII as it is, and \xNN for the rest, a backslash and any of `also`.
std::string to_string_binary(ByteView bytes, std::string_view also = "");

// Bytes.toBytesBinary on UTF-8 text, traps included: "\x0a" gives the letters "x0a", a character past
// ASCII keeps only the low byte of each UTF-16 unit, and broken UTF-8 gives 0xFD.
Bytes to_bytes_binary(std::string_view text);

// A spec's notation: \xNN in either letter case is that byte, and everything else stands for itself.
Bytes decode_escapes(std::string_view text);

// The low `width` bytes of `value`, most significant first.
Bytes big_endian(uint64_t value, size_t width);

// The first eight bytes as a number, zero-padded. Keys with different numbers sort as the numbers do.
inline uint64_t leading_word(ByteView key) {
  uint64_t word = 0;
  if (key.size() >= sizeof word) {
    __builtin_memcpy(&word, key.data(), sizeof word);
  } else {
    key.copy(reinterpret_cast<char*>(&word), key.size());
  }
  return __builtin_bswap64(word);
}

size_t common_prefix_length(ByteView a, ByteView b);

// The least key above all that start with `prefix`; empty, HBase's "no end", if there is none.
Bytes prefix_end(ByteView prefix);

}  // namespace hbplan
