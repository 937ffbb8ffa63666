// What a part is given to write its bytes for a batch of records.
#pragma once

#include <span>
#include <vector>

#include "key/hashes.h"
#include "key/records.h"

namespace hbplan {

// Memory that one part keeps from batch to batch.
struct PartMemory {
  std::vector<ByteView> out;  // One for each record.
  std::vector<int64_t> numbers;
  std::vector<uint32_t> hashes;
  std::vector<Digest> digests;
  std::vector<ByteView> joined;
  std::vector<ByteView> remembered;  // Bytes that serve every batch, which live in `lasting`.
  Arena lasting;
};

// Each result must have kReadAhead bytes after it, as the records' texts and the arenas' have.
struct PartBatch {
  const Fields& fields;
  const Records& records;
  ByteView separator;
  uint64_t seed;
  Arena& arena;  // Lasts as long as the batch.
  PartMemory& memory;
  BadValues& bad;  // Gets each record that can have no bytes.

  // What is hashed for each record: the texts of these fields, joined by the separator.
  [[nodiscard]] std::span<const ByteView> joined_texts(const std::vector<FieldId>& ids) const;
};

// Makes `out` the `size` rows of the columns, each joined by the separator, which needs kReadAhead bytes
// after it.
void join_columns(std::span<const ByteView* const> columns, size_t size, ByteView separator, Arena& arena,
                  std::vector<ByteView>& out);

}  // namespace hbplan
