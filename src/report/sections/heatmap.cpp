#include "report/sections/heatmap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/expect.h"
#include "base/units.h"
#include "key/part_traits.h"

namespace hbplan {
namespace {

constexpr size_t kMostHeatmapRows = 64, kFewestColumns = 12, kMostColumns = 48;
// With fewer draws in a cell, the picture would show mostly random variation.
constexpr double kDrawsPerCell = 25;

// One stretch of time: the load of each region, in independent draws.
struct Stretch {
  std::vector<double> draws;
  double total = 0;

  void add(size_t region, double load) {
    draws[region] += load;
    total += load;
  }
};

HeatmapFigure::Cell measure_cell(const Review& review, const Stretch& stretch, size_t first, size_t end) {
  if (stretch.total == 0) return {};
  const std::span band(stretch.draws.data() + first, end - first);
  const auto most = std::max_element(band.begin(), band.end());
  const size_t busiest = first + static_cast<size_t>(most - band.begin());
  const double sum = std::accumulate(band.begin(), band.end(), 0.0);
  const double mean = stretch.total / static_cast<double>(stretch.draws.size());
  const bool is_hot = *most > review.replay->limits.warning * mean && *most > mean + 4 * std::sqrt(mean) + 4;
  return {.share = sum / stretch.total,
          .ratio = (is_hot ? *most : sum / static_cast<double>(band.size())) / mean,
          .is_hot = is_hot,
          .busiest = busiest,
          .busiest_start = is_hot ? name_start(review, busiest) : ""};
}

// The time, or the record, at which so many steps of the run have passed.
std::string name_instant(const Heatmap& map, size_t step, size_t steps) {
  const double span = static_cast<double>(map.last) - static_cast<double>(map.first);
  const double at =
      static_cast<double>(map.first) + span * static_cast<double>(step) / static_cast<double>(steps);
  if (!map.has_time) return "record " + format_count(at + 1);
  const auto time = static_cast<int64_t>(std::clamp<double>(at, kEarliestTime, kLatestTime));
  const int64_t unit = span > kHourMs ? kMinuteMs : span > kMinuteMs ? kSecondMs : 1;
  return format_time(floor_divide(time, unit) * unit);
}

size_t choose_columns(size_t steps, size_t rows, double draws) {
  const auto wanted =
      std::clamp(static_cast<size_t>(draws / kDrawsPerCell) / rows, kFewestColumns, kMostColumns);
  size_t columns = std::min(wanted, steps);
  while (steps % columns != 0 && columns > kFewestColumns) --columns;  // Equal stretches, where they can be.
  return columns;
}

// `load` is by region, then by step of time, and comes from `draws` independent records.
template <typename Number>
HeatmapFigure measure_heatmap(const Review& review, std::string noun, const std::vector<Number>& load,
                              double draws) {
  const size_t regions = review.plan.regions.size();
  expect(!load.empty() && load.size() % regions == 0);
  const size_t band = (regions + kMostHeatmapRows - 1) / kMostHeatmapRows;
  const size_t steps = load.size() / regions;
  const size_t columns = choose_columns(steps, (regions + band - 1) / band, draws);

  const double total = std::accumulate(load.begin(), load.end(), 0.0);
  Stretch whole{std::vector<double>(regions)};
  std::vector<Stretch> stretches(columns, whole);
  for (size_t i = 0; i < load.size() && total > 0; ++i) {
    const double scaled = static_cast<double>(load[i]) * draws / total;
    stretches[i % steps * columns / steps].add(i / steps, scaled);
    whole.add(i / steps, scaled);
  }

  HeatmapFigure figure{std::move(noun), review.replay->limits.warning, band};
  for (size_t column = 0; column <= columns; ++column)
    figure.times.push_back(
        name_instant(review.replay->heatmap, (column * steps + columns - 1) / columns, steps));
  for (size_t first = 0; first < regions; first += band) {
    const size_t end = std::min(first + band, regions);
    HeatmapFigure::Row row{first, end, name_start(review, first),
                           end == regions ? "(table end)" : name_start(review, end)};
    for (const Stretch& stretch : stretches) row.cells.push_back(measure_cell(review, stretch, first, end));
    row.whole_run = measure_cell(review, whole, first, end);
    figure.rows.push_back(std::move(row));
  }
  return figure;
}

}  // namespace

HeatmapFigure writes_heatmap(const Review& review) {
  expect(review.replay.has_value());
  const std::vector<int64_t>& writes = review.replay->heatmap.writes;
  return measure_heatmap(review, "writes", writes, std::accumulate(writes.begin(), writes.end(), 0.0));
}

HeatmapFigure reads_heatmap(const Review& review, const ReadLoad& load) {
  expect(review.replay.has_value());
  return measure_heatmap(review, "reads", load.by_window, load.draws);
}

std::string name_start(const Review& review, size_t region) {
  if (region == 0) return "(table start)";
  const ByteView start = review.plan.regions.start(region);
  return decode_lead(start, review.table.row_key, review.table.fields)
      .value_or(abbreviate(to_string_binary(start), 28));
}

}  // namespace hbplan
