#include "report/sections/heatmap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/units.h"
#include "report/sections/design.h"

namespace hbplan {
namespace {

constexpr size_t kMostBands = 64, kMostLabels = 16, kFewestColumns = 12, kMostColumns = 48;
// With fewer draws in a cell, the picture would be mostly chance.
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

// Neighbouring regions in one stretch. Ratios are to the mean of all regions.
struct Cell {
  double share = 0;
  double ratio = 0;  // The busiest region's if that is hot, so that no band hides it; else the band's.
  size_t busiest = 0;
  bool is_hot = false;  // Past both the limit and chance.
};

Cell measure(const Stretch& stretch, size_t first, size_t end, double limit) {
  if (stretch.total == 0) return {};
  const std::span band(stretch.draws.data() + first, end - first);
  const auto busiest = std::max_element(band.begin(), band.end());
  const double sum = std::accumulate(band.begin(), band.end(), 0.0);
  const double mean = stretch.total / static_cast<double>(stretch.draws.size());
  const bool is_hot = *busiest > limit * mean && *busiest > mean + 4 * std::sqrt(mean) + 4;
  return {sum / stretch.total, (is_hot ? *busiest : sum / static_cast<double>(band.size())) / mean,
          first + static_cast<size_t>(busiest - band.begin()), is_hot};
}

// The steps of the legend.
int shade(const Cell& cell, double limit) {
  if (cell.is_hot) return cell.ratio > 4 * limit ? 5 : cell.ratio > 2 * limit ? 4 : 3;
  return cell.share == 0 ? 0 : cell.ratio < 0.5 ? 1 : 2;
}

class Drawing {
 public:
  Drawing(const Review& review, std::string_view noun)
      : review_(review),
        noun_(noun),
        regions_(review.plan.regions.size()),
        band_((regions_ + kMostBands - 1) / kMostBands),
        bands_((regions_ + band_ - 1) / band_),
        limit_(review.replay->limits.warning) {}

  // `load` is by region, then column, and rests on `draws` independent records.
  template <typename Number>
  [[nodiscard]] View draw(const std::vector<Number>& load, double draws) const {
    const size_t fine = load.size() / regions_;
    const double total = std::accumulate(load.begin(), load.end(), 0.0);
    const auto wanted =
        std::clamp(static_cast<size_t>(draws / kDrawsPerCell) / bands_, kFewestColumns, kMostColumns);
    size_t columns = std::min(wanted, fine);
    while (fine % columns != 0 && columns > kFewestColumns) --columns;  // Equal stretches, where they can be.

    Stretch whole{std::vector<double>(regions_)};
    std::vector<Stretch> stretches(columns, whole);
    for (size_t i = 0; i < load.size() && total > 0; ++i) {
      const double scaled = static_cast<double>(load[i]) * draws / total;
      stretches[i % fine * columns / fine].add(i / fine, scaled);
      whole.add(i / fine, scaled);
    }
    std::vector<View> times;
    const auto edge = [&](size_t column) { return instant((column * fine + columns - 1) / columns, fine); };
    for (size_t column = 0; column < columns; ++column)
      times.push_back(View().set("when", fmt::format("{} to {}", edge(column), edge(column + 1))));
    return View()
        .set("noun", noun_)
        .set("rows", rows(stretches, whole))
        .set("times", std::move(times))
        .set("from", edge(0))
        .set("to", edge(columns))
        .set("density", bands_ > 2 * kMostLabels ? "dense"
                        : bands_ > kMostLabels   ? "close"
                                                 : "roomy")
        .flag("short_keys", has_short_keys())
        .set("band", band_ > 1 ? format_count(band_) : "")
        .set("limit", fmt::format("{:g}", limit_))
        .set("limit2", fmt::format("{:g}", 2 * limit_))
        .set("limit4", fmt::format("{:g}", 4 * limit_));
  }

 private:
  [[nodiscard]] bool has_short_keys() const {
    for (size_t region = 0; region < regions_; region += band_) {
      if (name_start(review_, region).size() > name_start(review_, 0).size()) return false;
    }
    return true;
  }

  [[nodiscard]] std::string instant(size_t step, size_t steps) const {
    const Heatmap& map = review_.replay->heatmap;
    const double span = static_cast<double>(map.last) - static_cast<double>(map.first);
    const double at =
        static_cast<double>(map.first) + span * static_cast<double>(step) / static_cast<double>(steps);
    if (!map.has_time) return "record " + format_count(at + 1);
    const auto time = static_cast<int64_t>(std::clamp<double>(at, kEarliestTime, kLatestTime));
    const int64_t unit = span > kHourMs ? kMinuteMs : span > kMinuteMs ? kSecondMs : 1;
    return format_time(floor_divide(time, unit) * unit);
  }

  [[nodiscard]] std::string tell(const Cell& cell) const {
    if (cell.share == 0) return "no " + noun_;
    const std::string who =
        cell.is_hot && band_ > 1
            ? fmt::format("; region {}, from {}, has", cell.busiest + 1, name_start(review_, cell.busiest))
            : ",";
    return fmt::format("{} of {}{} {:.1f}× the mean", format_percent(cell.share), noun_, who, cell.ratio);
  }

  [[nodiscard]] std::vector<View> rows(const std::vector<Stretch>& stretches, const Stretch& whole) const {
    const auto end_of = [&](size_t first) { return std::min(first + band_, regions_); };
    double longest = 2;
    for (size_t first = 0; first < regions_; first += band_)
      longest = std::max(longest, measure(whole, first, end_of(first), limit_).ratio);
    const size_t label_step = bands_ > 2 * kMostLabels ? (bands_ + kMostLabels - 1) / kMostLabels : 1;

    std::vector<View> rows;
    for (size_t first = 0; first < regions_; first += band_) {
      const size_t end = end_of(first);
      const auto view_of = [&](const Cell& cell) {
        return View().set("shade", std::to_string(shade(cell, limit_))).set("tip", tell(cell));
      };
      std::vector<View> cells;
      for (const Stretch& stretch : stretches) cells.push_back(view_of(measure(stretch, first, end, limit_)));
      const Cell overall = measure(whole, first, end, limit_);
      const std::string name =
          end - first > 1 ? fmt::format("Regions {} to {}", first + 1, end) : fmt::format("Region {}", end);
      rows.push_back(
          view_of(overall)
              .set("range", fmt::format("{}: {} up to {}", name, name_start(review_, first),
                                        end == regions_ ? "(table end)" : name_start(review_, end)))
              .set("number", rows.size() % label_step == 0 ? std::to_string(first + 1) : "")
              .set("start", name_start(review_, first))
              .set("bar", fmt::format("{:.1f}", 100 * overall.ratio / longest))
              .set("mean", fmt::format("{:.1f}", 100 / longest))
              .set("cells", std::move(cells)));
    }
    return rows;
  }

  const Review& review_;
  std::string noun_;
  size_t regions_, band_, bands_;
  double limit_;
};

}  // namespace

View draw_writes(const Review& review) {
  const std::vector<int64_t>& writes = review.replay->heatmap.writes;
  return Drawing(review, "writes").draw(writes, std::accumulate(writes.begin(), writes.end(), 0.0));
}

View draw_reads(const Review& review) {
  const ReadLoad& load = *review.replay->forecast->reads.load;
  return Drawing(review, "reads").draw(load.by_window, load.draws);
}

}  // namespace hbplan
