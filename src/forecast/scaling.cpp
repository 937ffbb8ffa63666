#include "forecast/scaling.h"

#include <algorithm>
#include <cmath>
#include "base/expect.h"

namespace hbplan {
namespace {

// How many rows each region needs in the model: for good split points, and at the least.
constexpr double kRowsPerRegion = 200;
constexpr double kLeastRowsPerRegion = 12;
constexpr double kLeastWrites = 4000;
// Bounds on the time taken: flushes, and modelled writes merged by compactions.
constexpr double kMostFlushes = 1e6;
constexpr double kMostMerged = 12e6;

// Estimates how many units of the excerpt can be kept or dropped independently. A unit is a whole light row,
// or one write of a heavy row, and its writes share one random number, `draw`.
double count_draws(const Excerpt& excerpt) {
  std::vector<double> draws;
  // `draw` does not depend on a row's size, so the entries below a bound are an unbiased sample.
  const double part = std::min(1.0, 20'000.0 / static_cast<double>(excerpt.entries().size()));
  for (const Excerpt::Entry& entry : excerpt.entries()) {
    if (entry.draw < part * excerpt.share()) draws.push_back(entry.draw);
  }
  const auto writes = static_cast<double>(draws.size());
  std::ranges::sort(draws);
  const auto distinct = static_cast<double>(std::unique(draws.begin(), draws.end()) - draws.begin());
  return static_cast<double>(excerpt.entries().size()) * (distinct + 1) / (writes + 1);
}

// Rough figures for a run of some number of writes, from which its cost and its needs follow.
class Sizing {
 public:
  Sizing(const TableModel& model, const Excerpt& excerpt, SampleSize size)
      : model_(model),
        available_(static_cast<double>(excerpt.entries().size())),
        bytes_per_write_(size.bytes / static_cast<double>(excerpt.writes())),
        writes_per_row_(available_ / count_draws(excerpt)) {
    constexpr size_t kProbes = 500;
    Arena names;
    std::vector<Cell> cells;
    double probes = 0;
    for (size_t i = 0; i < excerpt.entries().size(); i += excerpt.entries().size() / kProbes + 1, ++probes) {
      excerpt.append_cells(excerpt.entries()[i], names, cells);
    }
    for (const Cell& cell : cells) heap_per_write_ += static_cast<double>(cell.heap_size()) / probes;
  }

  [[nodiscard]] double splits(double writes) const {
    return writes * bytes_per_write_ / (model_.split.threshold(1000, 0.5) / 2);
  }
  [[nodiscard]] double regions(double writes) const {
    return static_cast<double>(model_.splits.size() + 1) + splits(writes);
  }

  [[nodiscard]] double flushes(double writes, double span_ms) const {
    const double ages =
        model_.flush.max_age_ms > 0 ? span_ms / static_cast<double>(model_.flush.max_age_ms) : 0;
    const double mean_regions = regions(writes / 2);
    const double memory = model_.flush.server_bytes.value_or(INFINITY) * static_cast<double>(model_.servers);
    const double by_size = writes * heap_per_write_ / std::min(model_.flush.size, memory / mean_regions);
    return std::min(writes, std::max(by_size, ages * mean_regions)) *
           static_cast<double>(model_.families.size());
  }

  [[nodiscard]] bool can_model(double writes, double span_ms) const {
    return kLeastRowsPerRegion * splits(writes) * writes_per_row_ <= available_ &&
           flushes(writes, span_ms) <= kMostFlushes;
  }

  [[nodiscard]] size_t writes_needed(double writes) const {
    const double needed = std::max(kLeastWrites, kRowsPerRegion * regions(writes)) * writes_per_row_;
    return static_cast<size_t>(std::clamp(std::min(needed, writes), 1.0, available_));
  }

  // Each compaction merges about half of a region's writes, and follows two flushes.
  [[nodiscard]] size_t writes_affordable(double writes, double span_ms) const {
    const double affordable = 4 * kMostMerged * regions(writes) / std::max(1.0, flushes(writes, span_ms));
    return std::max(writes_needed(writes), static_cast<size_t>(std::min({affordable, available_, 50'000.0})));
  }

 private:
  const TableModel& model_;
  double available_;
  double bytes_per_write_;
  double writes_per_row_;
  double heap_per_write_ = 0;
};

}  // namespace

std::optional<Scale> choose_scale(const Table& table, const TableModel& model, const Excerpt& excerpt,
                                  SampleSize size) {
  const std::vector<Excerpt::Entry>& entries = excerpt.entries();
  if (entries.empty()) return std::nullopt;
  const Sizing sizing(model, excerpt, size);
  Scale scale{declared_writes_per_day(table)};
  if (!scale.writes_per_day) {
    constexpr double kLongestSpan = 1e15;
    const double span = table.workload.time ? static_cast<double>(entries.back().arrival) -
                                                  static_cast<double>(entries.front().arrival)
                                            : 0;
    scale.writes = static_cast<double>(excerpt.writes());
    if (span > kLongestSpan || !sizing.can_model(scale.writes, span)) return std::nullopt;
    scale.span_ms = static_cast<int64_t>(span);
    scale.modelled_writes = sizing.writes_affordable(scale.writes, span);
    return scale;
  }
  double days = days_to_simulate(table);
  while (!sizing.can_model(days * *scale.writes_per_day, days * kDayMs)) {
    scale.is_cut_short = true;
    days = std::floor(days * 0.9);
    if (days < 1) return std::nullopt;
  }
  scale.span_ms = static_cast<int64_t>(days * kDayMs);
  scale.writes = std::max(1.0, days * *scale.writes_per_day);
  scale.modelled_writes = sizing.writes_needed(scale.writes);
  return scale;
}

Scale choose_scale_for(double writes, const TableModel& model, const Excerpt& excerpt, SampleSize size) {
  expect(!excerpt.entries().empty());
  const Sizing sizing(model, excerpt, size);
  Scale scale{.writes = writes};
  for (; scale.writes > 1 && !sizing.can_model(scale.writes, 0); scale.writes *= 0.9)
    scale.is_cut_short = true;
  scale.modelled_writes =
      std::max(sizing.writes_needed(scale.writes), std::min<size_t>(excerpt.entries().size(), 20'000));
  return scale;
}

ScaledHistory scale_excerpt(const Excerpt& excerpt, SampleSize size, Scale& scale) {
  expect(!excerpt.entries().empty());
  const std::vector<Excerpt::Entry>& entries = excerpt.entries();
  double share =
      excerpt.share() * static_cast<double>(scale.modelled_writes) / static_cast<double>(entries.size());
  share = std::max(share, std::nextafter(std::ranges::min(entries, {}, &Excerpt::Entry::draw).draw, 1.0));

  // A table that is written in place grows no larger than its estimated rows, however many writes come.
  const double rows = std::min(size.most_rows, size.rows_per_write * scale.writes);
  const bool is_bounded = std::isfinite(rows);
  const double rows_each = is_bounded ? rows / std::max(size.rows, 1.0) : 1;
  ScaledHistory scaled;
  std::vector<Write>& writes = scaled.history.writes;
  std::vector<size_t> ends;
  for (const Excerpt::Entry& entry : entries) {
    if (entry.draw >= share) continue;
    excerpt.append_cells(entry, scaled.names, scaled.cells);
    ends.push_back(scaled.cells.size());
    writes.push_back({entry.key, entry.arrival - entries.front().arrival});
    writes.back().is_one_row =
        (entry.in_heavy_row() && rows_each < 2) || scale.writes <= static_cast<double>(entries.size());
    if (entry.in_heavy_row() || is_bounded)
      writes.back().rows = entry.in_heavy_row() ? rows_each : rows_each / share;
  }
  scale.modelled_writes = writes.size();
  scaled.history.weight = scale.weight();
  for (size_t i = 0; i < writes.size(); ++i) {
    const size_t first = i > 0 ? ends[i - 1] : 0;
    writes[i].cells = std::span(scaled.cells).subspan(first, ends[i] - first);
    if (scale.writes_per_day) {
      writes[i].time = static_cast<int64_t>(static_cast<double>(scale.span_ms) * static_cast<double>(i) /
                                            static_cast<double>(std::max<size_t>(writes.size() - 1, 1)));
    }
  }
  return scaled;
}

}  // namespace hbplan
