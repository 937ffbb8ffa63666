#include "estimate/disk_ratio.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "estimate/writer.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

// Of the cells that are compressed: for all families together, for one at least, and in one run of rows.
constexpr double kBudget = 4 * kMiB, kLeastBudget = 256 * kKiB, kRun = 128 * kKiB;

class Sizer {
 public:
  Sizer(const Table& table, const Excerpt& excerpt, const LiveRows& rows, size_t family)
      : rows_(rows),
        family_(family),
        options_(hfile_options(table.families[family])),
        records_per_round_(excerpt.records_per_round()) {}

  // On about `budget` bytes of the rows, with so many copies of each under neighbouring keys.
  double ratio(double budget, size_t copies) {
    double total = 0;
    for (size_t row = 0; row < rows_.size(); ++row) total += rows_.bytes(row, family_);
    // Runs of rows start at even steps through the bytes.
    const double run = std::max(kRun, 2.0 * static_cast<double>(options_.block_size));
    const double step = run * std::max(1.0, total / budget);
    HFileSizer file(options_);
    double passed = 0, room = 0;
    for (size_t row = 0; row < rows_.size(); ++row) {
      const double before = std::exchange(passed, passed + rows_.bytes(row, family_));
      room += run * (std::ceil(passed / step) - std::ceil(before / step));
      if (room > 0) room -= add_row(row, copies, room, file);
    }
    const HFileSize size = file.finish();
    if (size.cell_bytes == 0) return 1;
    return static_cast<double>(size.bytes - size.fixed_bytes) / static_cast<double>(size.cell_bytes);
  }

 private:
  // Returns the bytes of one copy, of which it adds about `most` at most.
  double add_row(size_t row, size_t copies, double most, HFileSizer& file) {
    names_.clear();
    rows_.cells(row, family_, names_, cells_);
    double bytes = 0;
    for (size_t copy = 0; copy < copies; ++copy) {
      const Bytes key = Bytes(rows_.key(row)) + Bytes(copies > 1 ? 1 : 0, static_cast<char>(copy));
      bytes = 0;
      for (size_t i = 0; i < cells_.size() && bytes < most; ++i) {
        Cell cell = cells_[i];
        cell.row = key;
        cell.sequence = kFirstSequence + cell.sequence / records_per_round_;
        file.add(cell);
        bytes += static_cast<double>(cell.serialized_size());
      }
    }
    return bytes;
  }

  const LiveRows& rows_;
  size_t family_;
  HFileOptions options_;
  int64_t records_per_round_;
  Arena names_;
  std::vector<Cell> cells_;
};

}  // namespace

DiskRatio measure_disk_ratio(const Table& table, const Excerpt& excerpt, const LiveRows& rows,
                             size_t family) {
  Sizer sizer(table, excerpt, rows, family);
  const double budget = std::max(kLeastBudget, kBudget / static_cast<double>(table.families.size()));
  const double measured = sizer.ratio(budget, 1);
  const HFileOptions options = hfile_options(table.families[family]);
  if (options.codec == Codec::none && options.encoding == BlockEncoding::none) return {measured, measured};
  constexpr size_t kAlike = 4;
  return {measured, std::min(measured, sizer.ratio(budget / 4 / kAlike, kAlike))};
}

}  // namespace hbplan
