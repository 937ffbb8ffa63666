// Builds row keys from records, one part at a time over a whole batch.
#pragma once

#include <span>
#include <vector>

#include "key/records.h"
#include "key/row_key.h"

namespace hbplan {

// Holds its results, so each thread needs its own. The key and the fields must outlive it.
class KeyEncoder {
 public:
  KeyEncoder(const RowKey& key, const Fields& fields);

  // One key for each record, valid until the next call and with kReadAhead bytes after it. A record that
  // can have none is added to `bad`, and its key means nothing. Only random salts read `seed`.
  std::span<const ByteView> encode(const Records& records, uint64_t seed, BadValues& bad);

  // The bytes of one part for each record. Only the columns that the part reads need be filled.
  // Results stay valid until encode() or release().
  std::span<const ByteView> encode_part(size_t part, const Records& records, uint64_t seed, BadValues& bad);
  void release() { arena_.clear(); }

 private:
  const RowKey& key_;
  const Fields& fields_;
  Arena arena_;
  Arena constants_;
  ByteView separator_;
  std::vector<PartMemory> parts_;
  std::vector<ByteView> keys_;
};

// The key of one record, from a value for each field as a sample would spell it. Throws Error if there is
// none.
Bytes encode_one(const RowKey& key, const Fields& fields, std::span<const std::string_view> values,
                 uint64_t seed = 0);

}  // namespace hbplan
