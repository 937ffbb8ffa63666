// One HBase cell, its order, and what it weighs in a request, a memstore and the WAL.
#pragma once

#include <cstdint>
#include <string_view>

namespace hbplan {

// HBase's own codes. At one timestamp a higher code sorts first.
enum class CellType : uint8_t {
  put = 4,
  delete_version = 8,
  delete_family_version = 10,
  delete_column = 12,
  delete_family = 14,
};

// Views into bytes that someone else owns. Markers of a whole family have an empty qualifier.
struct Cell {
  std::string_view row;
  std::string_view family;
  std::string_view qualifier;
  int64_t timestamp = 0;
  CellType type = CellType::put;
  std::string_view value;
  // Rises by one with each WAL entry of the region. A major compaction sets it to 0 after five days.
  int64_t sequence = 0;
  // The cell's own TTL, or 0. Retention obeys it; sizes leave out the tag that carries it.
  int64_t ttl_ms = 0;

  // Row length (2), row, family length (1), family, qualifier, timestamp (8), type (1).
  [[nodiscard]] size_t key_size() const { return 12 + row.size() + family.size() + qualifier.size(); }
  // Key length (4), value length (4), key, value.
  [[nodiscard]] size_t serialized_size() const { return 8 + key_size() + value.size(); }
  // What counts towards a flush. A JVM heap of 32 GiB or more has no compressed pointers.
  [[nodiscard]] size_t heap_size(bool compressed_pointers = true) const {
    return (compressed_pointers ? 72 : 104) + align_object(serialized_size());
  }
  [[nodiscard]] size_t wal_size() const { return 4 + serialized_size(); }

  static constexpr size_t align_object(size_t bytes) { return (bytes + 7) & ~size_t{7}; }
};

// The order within one family: row, qualifier, then newest first.
inline bool sorts_before(const Cell& a, const Cell& b) {
  if (const int order = a.row.compare(b.row)) return order < 0;
  if (const int order = a.qualifier.compare(b.qualifier)) return order < 0;
  if (a.timestamp != b.timestamp) return a.timestamp > b.timestamp;
  if (a.type != b.type) return a.type > b.type;
  return a.sequence > b.sequence;
}

}  // namespace hbplan
