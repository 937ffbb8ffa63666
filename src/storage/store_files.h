// The files of one family in a scaled model. A file lists which writes it holds, and how many copies of each.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "storage/history.h"
#include "storage/policies.h"
#include "storage/retention.h"

namespace hbplan {

struct FamilyModel {
  std::string name;
  RetentionRules retention;
  CompactionPolicy compaction;
  // The file bytes for each serialized byte of cells, as measured with the family's codec and encoding.
  double disk_ratio = 1;
  double block_size = 65536;
  bool has_wide_rows = false;  // Copies of a write to one row then add columns, not versions.
};

// Some copies of the cells that one write has in the family.
struct Piece {
  uint32_t entry;  // Entries are numbered in the order of their rows.
  float bytes;     // Serialized, of one copy's surviving cells.
  double copies;
};

struct ModelFile {
  std::vector<Piece> pieces;  // By entry.
  double bytes = 0;           // On disk.
  int64_t oldest = 0;         // Timestamps.
  int64_t newest = 0;
  int64_t written_at = 0;
};

// A history's cells in one family, and the operations on files of them. The history must outlive it.
class FamilyWrites {
 public:
  struct Entry {
    uint32_t write;
    uint32_t row;  // Equal for equal rows.
    int64_t time;
    std::span<const Cell> cells;
    double bytes = 0;
    double heap = 0;
    // The most copies that its row keeps, over all writes to it. The newest are kept.
    double most_copies = INFINITY;
    bool is_one_row = true;
    bool contested = false;  // Some write to its row hides another, or is a marker.
  };

  FamilyWrites(const History& history, FamilyModel model, bool compressed_pointers);

  [[nodiscard]] const FamilyModel& model() const { return model_; }
  // Null where the write has no cell in this family.
  [[nodiscard]] const Entry* entry_of(size_t write) const;
  [[nodiscard]] Piece piece_of(const Entry& entry, double copies) const;

  // A file of what survives the pass. The pieces must be in order.
  [[nodiscard]] ModelFile write_file(std::vector<Piece> pieces, RetentionPass::Kind kind, int64_t now);
  [[nodiscard]] ModelFile merge(std::span<const ModelFile> files, RetentionPass::Kind kind, int64_t now);
  // Moves the rows from `row` on to a new file, as a split's references do.
  [[nodiscard]] ModelFile cut(ModelFile& file, std::string_view row) const;
  struct Middle {
    std::string_view row;  // Empty where it is the file's first or last.
    bool is_one_row = false;
  };
  // The row that holds the start of the file's middle block.
  [[nodiscard]] Middle middle_of(const ModelFile& file) const;

 private:
  [[nodiscard]] std::string_view row_of(const Piece& piece) const {
    return entries_[piece.entry].cells[0].row;
  }
  void retain_row(std::span<Piece> row, const RetentionPass& pass);
  void measure(ModelFile& file) const;

  FamilyModel model_;
  std::vector<Entry> entries_;
  std::vector<const Entry*> entry_of_write_;
  std::vector<Cell> scratch_;
};

}  // namespace hbplan
