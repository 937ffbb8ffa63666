// For those who keep some of a sample's records after its batches are gone.
#pragma once

#include <span>

#include "base/random.h"
#include "key/bytes.h"
#include "key/records.h"

namespace hbplan {

// Adds one record of `from` to `to`, with only these fields. Returns about how much memory that takes.
inline size_t copy_record(const Records& from, size_t record, std::span<const FieldId> fields, Records& to) {
  size_t bytes = 0;
  for (const FieldId id : fields) {
    const Column& source = from.columns[id];
    Column& column = to.columns[id];
    column.text.push_back(to.arena.copy(source.text[record]));
    if (!source.number.empty()) column.number.push_back(source.number[record]);
    if (!source.microseconds.empty()) column.microseconds.push_back(source.microseconds[record]);
    bytes += source.text[record].size() + sizeof(std::string_view) + sizeof(int64_t);
  }
  ++to.size;
  return bytes;
}

// Tells values apart. It is none of a key's own hashes, so it says nothing about a record's region.
inline uint64_t fingerprint(ByteView bytes, uint64_t seed) {
  uint64_t hash = seed + bytes.size();
  for (; bytes.size() > 8; bytes.remove_prefix(8)) hash = mix_bits(hash ^ leading_word(bytes));
  return mix_bits(hash ^ leading_word(bytes));
}

inline uint64_t fingerprint(const Records& records, size_t record, std::span<const FieldId> fields,
                            uint64_t seed = 0) {
  for (const FieldId id : fields) seed = fingerprint(records.columns[id].text[record], seed);
  return seed;
}

}  // namespace hbplan
