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
      : table_(table), excerpt_(excerpt), rows_(rows), family_(family) {}

  struct Choice {
    size_t writes;  // Only rows that the excerpt's first so many writes made.
    double budget;
    size_t copies = 1;  // Of each row, under neighbouring keys.
  };

  // Null where the rows chosen have no cells.
  [[nodiscard]] std::optional<double> ratio(const Choice& choice) const {
    std::vector<size_t> chosen;
    double total = 0;
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (rows_.writes(row).front() >= excerpt_.entries().data() + choice.writes) continue;
      chosen.push_back(row);
      total += rows_.bytes(row, family_);
    }
    // Runs of rows start at even steps through the bytes.
    const double run = std::max(kRun, 2.0 * static_cast<double>(options_.block_size));
    const double step = run * std::max(1.0, total / choice.budget);
    HFileSizer file(options_);
    double passed = 0, room = 0;
    for (const size_t row : chosen) {
      const double before = std::exchange(passed, passed + rows_.bytes(row, family_));
      room += run * (std::ceil(passed / step) - std::ceil(before / step));
      if (room > 0) room -= add_row(row, choice.copies, room, file);
    }
    const HFileSize size = file.finish();
    if (size.cell_bytes == 0) return std::nullopt;
    return static_cast<double>(size.bytes - size.fixed_bytes) / static_cast<double>(size.cell_bytes);
  }

 private:
  // Returns the bytes of one copy, of which it adds about `most` at most.
  double add_row(size_t row, size_t copies, double most, HFileSizer& file) const {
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

  const Table& table_;
  const Excerpt& excerpt_;
  const LiveRows& rows_;
  size_t family_;
  HFileOptions options_ = hfile_options(table_.families[family_]);
  int64_t records_per_round_ = excerpt_.records_per_round();
  mutable Arena names_;
  mutable std::vector<Cell> cells_;
};

}  // namespace

DiskRatio measure_disk_ratio(const Table& table, const Excerpt& excerpt, const LiveRows& rows, size_t family,
                             double times) {
  const Sizer sizer(table, excerpt, rows, family);
  const size_t writes = excerpt.entries().size();
  const double budget = std::max(kLeastBudget, kBudget / static_cast<double>(table.families.size()));
  const double measured = sizer.ratio({writes, budget}).value_or(1);
  const HFileOptions options = hfile_options(table.families[family]);
  if (options.codec == Codec::none && options.encoding == BlockEncoding::none) return {measured, measured};

  // What the sample gained as it grew from a quarter of its size is carried on, ever more weakly.
  constexpr double kPart = 4, kFading = 0.35, kMostGain = 0.7;
  constexpr size_t kAlike = 4;
  DiskRatio ratio{measured};
  if (times > 1 && writes >= 2000) {
    const double earlier = sizer.ratio({writes / 4, budget / 2}).value_or(measured);
    ratio.likely *=
        std::pow(std::clamp(measured / earlier, kMostGain, 1.0), kFading * std::log(times) / std::log(kPart));
  }
  ratio.least = std::min(ratio.likely, sizer.ratio({writes, budget / 4 / kAlike, kAlike}).value_or(1));
  return ratio;
}

}  // namespace hbplan
