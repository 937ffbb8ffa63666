// A bounded part of a sample's writes, for the models that need them all at hand: all of them, while they
// fit.
//
// Rows are kept or left out whole, so overwrites and deletes keep their effect, and so are the groups of rows
// that a query with a limit reads. A group with very many writes, whose fate would swing every figure, is
// thinned row by row instead, and such a row write by write.
#pragma once

#include <vector>

#include "storage/cell.h"
#include "workload/cell_layout.h"
#include "workload/sample.h"

namespace hbplan {

class Excerpt {
 public:
  // What an entry's draw is shared by.
  enum class Unit : uint8_t { group, row, write };

  struct Entry {
    ByteView key;
    int64_t arrival;  // The workload's time, or else the write's number.
    double draw;      // In [0, share()). Those below any smaller share are an excerpt too.
    uint32_t record;  // In records().
    Unit unit;

    [[nodiscard]] bool in_heavy_row() const { return unit == Unit::write; }
  };

  // The table must outlive it.
  Excerpt(const Table& table, uint64_t seed, size_t capacity = 160'000);

  // In the sample's order.
  void add(const Batch& batch);
  // Call it once, after the last add().
  void finish();

  // In order of arrival.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const Records& records() const { return records_; }
  // Of the whole sample.
  [[nodiscard]] int64_t writes() const { return writes_; }
  // The chance that a write was kept.
  [[nodiscard]] double share() const { return share_; }
  // Whether another batch or two could make it leave writes out.
  [[nodiscard]] bool is_nearly_full() const;
  [[nodiscard]] int64_t records_per_round() const { return records_per_round_; }

  // Appends the cells of the entry's Put or Delete, family by family. `names` holds any made-up qualifiers.
  void append_cells(const Entry& entry, Arena& names, std::vector<Cell>& cells) const;

 private:
  void keep(Entry entry, const Records& from, size_t record);
  void redraw(Entry& entry, const Records& records, size_t record, uint64_t number) const;
  void find_heavy(Unit unit);
  void thin_out();

  const Table& table_;
  CellLayout layout_;
  uint64_t seed_;
  size_t capacity_;
  int64_t writes_ = 0;
  double share_ = 1;
  size_t bytes_ = 0;
  int64_t records_per_round_ = 1;
  std::vector<FieldId> fields_;  // All of them.
  std::vector<FieldId> group_;   // None where rows form no groups.
  std::vector<double> heavy_;    // The draws of the groups and rows that are divided, in order.
  std::vector<Entry> entries_;
  Records records_;
};

}  // namespace hbplan
