// Which cells a record writes.
#pragma once

#include <span>
#include <vector>

#include "key/records.h"
#include "spec/table.h"

namespace hbplan {

// What a cell takes besides its row, family, qualifier and value: three lengths, a timestamp and a type.
inline constexpr size_t kCellOverhead = 20;

// A record writes one cell for each column that is not empty, holding the field's text. A Put needs a cell,
// so a record with none writes an empty one in the first family. The table must outlive the layout.
class CellLayout {
 public:
  struct Slot {
    size_t family;
    FieldId field;
    // The qualifier, or what follows the value of the family's `qualifier` field in it.
    std::string name;

    // Empty if the record writes no such cell. It has kReadAhead bytes after it.
    [[nodiscard]] ByteView value(const Records& records, size_t record) const {
      return records.columns[field].text[record];
    }
  };

  explicit CellLayout(const Table& table);

  // By family, and in a family by name.
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }

  // The qualifier of one record's cell. It lives as long as the layout and `names`.
  [[nodiscard]] ByteView qualifier(const Slot& slot, const Records& records, size_t record,
                                   Arena& names) const;

  // What the cells of a record that has every column take besides their names and values.
  [[nodiscard]] double bytes_around_cells(double key_bytes) const;

  // The serialized size of each record's cells together.
  void measure(const Records& records, std::span<const ByteView> keys, std::vector<uint32_t>& bytes) const;

  struct Estimate {
    double cells;
    double key_bytes;  // Of one copy of the row key.
    double value_bytes;
    double bytes;  // Of all cells, serialized.
  };
  // A typical record, from the spec alone.
  [[nodiscard]] Estimate estimate() const;

 private:
  const Table& table_;
  std::vector<Slot> slots_;
};

}  // namespace hbplan
