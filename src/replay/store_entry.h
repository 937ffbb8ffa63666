// How Store lays a record out in RocksDB, so that entries sort as HBase's cells do.
//
//   key:    escaped(row) group(2) [escaped(qualifier value)] ~timestamp(8) ~record number(5)
//   value:  for each slot of the group, size (1, or 0xFF and 4) and bytes
//
// Escaping writes 0x00 as 0x00 0xFF and ends with 0x00 0x01, which keeps a prefix before its extensions.
#pragma once

#include <cstring>

#include "key/bytes.h"

namespace hbplan::store_entry {

inline constexpr size_t kTailBytes = 13;
// The group of a row's deletes, which have no value. The others count from 1.
inline constexpr uint64_t kDeletes = 0;

// `out` needs room for 2 * bytes.size() + 2 bytes.
inline char* write_escaped(ByteView bytes, char* out) {
  for (size_t zero = bytes.find('\0'); zero != ByteView::npos; zero = bytes.find('\0')) {
    out += bytes.copy(out, zero + 1);
    *out++ = '\xFF';
    bytes.remove_prefix(zero + 1);
  }
  out += bytes.copy(out, bytes.size());
  *out++ = '\0';
  *out++ = '\x01';
  return out;
}

inline void read_escaped(ByteView& in, Bytes& bytes) {
  bytes.clear();
  for (bool more = true; more;) {
    const size_t zero = in.find('\0');
    more = in[zero + 1] == '\xFF';
    bytes.append(in.data(), zero + (more ? 1 : 0));
    in.remove_prefix(zero + 2);
  }
}

// `out` needs room for eight bytes.
inline char* write_number(uint64_t value, size_t width, char* out) {
  value = __builtin_bswap64(value << (64 - 8 * width));
  std::memcpy(out, &value, 8);
  return out + width;
}

inline uint64_t read_number(ByteView& in, size_t width) {
  const uint64_t value = leading_word(in) >> (64 - 8 * width);
  in.remove_prefix(width);
  return value;
}

// These make larger numbers sort first. Applied twice, each gives back its argument.
inline uint64_t flip_time(uint64_t timestamp) { return timestamp ^ (~uint64_t{0} >> 1); }
inline uint64_t flip_record(uint64_t number) { return number ^ ((uint64_t{1} << 40) - 1); }

inline char* write_size(size_t size, char* out) {
  if (size < 0xFF) return write_number(size, 1, out);
  return write_number(uint64_t{0xFF} << 32 | size, 5, out);
}

inline ByteView read_value(ByteView& in) {
  size_t size = static_cast<uint8_t>(in[0]);
  in.remove_prefix(1);
  if (size == 0xFF) size = read_number(in, 4);
  const ByteView value(in.data(), size);
  in.remove_prefix(size);
  return value;
}

}  // namespace hbplan::store_entry
