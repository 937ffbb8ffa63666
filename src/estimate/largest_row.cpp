#include "estimate/largest_row.h"

#include <algorithm>
#include <cmath>

#include "estimate/places.h"
#include "storage/settings.h"
#include "workload/kept_records.h"

namespace hbplan {
namespace {

constexpr size_t kCandidates = 6;

class RowGrower {
 public:
  RowGrower(const Table& table, const Excerpt& excerpt, const LiveRows& rows, const Estimate& estimate,
            std::span<const double> writes)
      : table_(table),
        excerpt_(excerpt),
        rows_(rows),
        estimate_(estimate),
        writes_(writes),
        fields_(table, estimate.motions),
        periods_(periods_sampled(table, excerpt, fields_)) {
    const auto can_grow = [](const Family& f) { return f.qualifier || retention_rules(f).versions > 1; };
    std::vector<FieldId> named_by = fields_.steady;
    if (has_ever_new_rows()) named_by.push_back(*fields_.clock);
    if (std::ranges::any_of(table.families, can_grow)) growth_.emplace(table, excerpt, estimate, named_by);
  }

  [[nodiscard]] Estimate::Row largest() const {
    std::vector<std::pair<double, size_t>> ranked;
    for (size_t row = 0; row < rows_.size(); ++row) {
      double bytes = 0;
      for (size_t family = 0; family < writes_.size(); ++family)
        bytes += rows_.bytes(row, family) * more_writes(row, family, std::ssize(rows_.writes(row)));
      ranked.emplace_back(-bytes, row);
    }
    const size_t count = std::min(growth_ ? kCandidates : 1, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<ptrdiff_t>(count));
    Estimate::Row largest;
    for (const auto& [guess, row] : std::span(ranked).first(count)) {
      Estimate::Row grown = grow(row);
      if (grown.bytes > largest.bytes) largest = std::move(grown);
    }
    return largest;
  }

 private:
  // The key holds a counter or the exact time. No row then grows with the volume, but a thin sample hides
  // most of each.
  [[nodiscard]] bool has_ever_new_rows() const { return fields_.clock && !fields_.has_periods(); }

  [[nodiscard]] size_t first_write(size_t row) const {
    return rows_.writes(row).front() - excerpt_.entries().data();
  }

  // How many times its `seen` writes the row will take. A row is met by one of its writes, so that one says
  // nothing of how busy it is.
  [[nodiscard]] double more_writes(size_t row, size_t family, double seen) const {
    if (!growth_) return 1;
    if (has_ever_new_rows()) return (1 + (seen - 1) * growth_->of_one_visit()) / seen;
    const double longer = fields_.periods_in(estimate_.families[family].days) / periods_;
    const double times = writes_[family] / static_cast<double>(excerpt_.writes()) / longer;
    const double kept = rows_.writes(row).front()->in_heavy_row() ? excerpt_.share() : 1;
    return (1 +
            (seen - 1) * growth_->credit(first_write(row)) * growth_->of(first_write(row), times) / kept) /
           seen;
  }

  // How many times its cells in the sample a family of the row will keep.
  [[nodiscard]] double more_cells(size_t row, size_t index, std::span<const uint32_t> records) const {
    const Family& family = table_.families[index];
    const auto seen = static_cast<double>(records.size());
    const auto versions = static_cast<double>(retention_rules(family).versions);
    const double writes = seen * more_writes(row, index, seen);
    if (!family.qualifier) return std::min(versions, writes) / std::min(versions, seen);

    std::vector<uint64_t> names;
    for (const uint32_t record : records)
      names.push_back(fingerprint(excerpt_.records(), record, {&*family.qualifier, 1}));
    const DistinctValues distinct(names);
    const Motion& motion = estimate_.motions[*family.qualifier];
    double columns = table_.workload.writes == Writes::insert || motion.moves_on
                         ? distinct.count() * writes / seen
                         : distinct.count_at(writes / seen);
    columns = std::min(columns, table_.fields[*family.qualifier].cardinality().value_or(INFINITY));
    if (motion.moves_on && motion.period_ms > 0) {
      const double days = estimate_.families[index].days;
      columns =
          std::min(columns, days / fields_.periods_in(days) * kDayMs / static_cast<double>(motion.period_ms));
    }
    double kept = 0;
    for (const DistinctValues::Value& value : distinct.values())
      kept += std::min<double>(versions, value.writes);
    return std::min(writes, std::max(columns, 1.0) * versions) / kept;
  }

  [[nodiscard]] Estimate::Row grow(size_t row) const {
    std::vector<uint32_t> records;
    for (const Excerpt::Entry& entry : excerpt_.entries()) {
      if (entry.key == rows_.key(row)) records.push_back(entry.record);
    }
    Estimate::Row grown{Bytes(rows_.key(row))};
    Arena names;
    std::vector<Cell> cells;
    for (size_t family = 0; family < writes_.size(); ++family) {
      rows_.cells(row, family, names, cells);
      const double times = growth_ ? more_cells(row, family, records) : 1;
      grown.cells += static_cast<double>(cells.size()) * times;
      for (const Cell& cell : cells) grown.bytes += static_cast<double>(cell.serialized_size()) * times;
    }
    if (growth_ && growth_->keeps_share(first_write(row)) && records.size() > 1) {
      const double kept = rows_.writes(row).front()->in_heavy_row() ? excerpt_.share() : 1;
      grown.share = std::min(1.0, static_cast<double>(records.size()) / kept * periods_ /
                                      static_cast<double>(excerpt_.writes()));
    }
    return grown;
  }

  const Table& table_;
  const Excerpt& excerpt_;
  const LiveRows& rows_;
  const Estimate& estimate_;
  std::span<const double> writes_;
  PlaceFields fields_;
  double periods_;
  std::optional<Growth> growth_;  // Null where no row can grow.
};

}  // namespace

std::optional<Estimate::Row> find_largest_row(const Table& table, const Excerpt& excerpt,
                                              const LiveRows& rows, const Estimate& estimate,
                                              std::span<const double> writes) {
  if (rows.size() == 0) return std::nullopt;
  return RowGrower(table, excerpt, rows, estimate, writes).largest();
}

}  // namespace hbplan
