#include "report/sections/writes.h"

#include <algorithm>

#include "base/expect.h"
#include "base/units.h"
#include "lint/hotspots.h"
#include "report/sections/heatmap.h"

namespace hbplan {
namespace {

constexpr size_t kMostRows = 20, kBands = 16, kStripColumns = 24;

// How busy regions [first, end) are in each stretch of the run, going by the busiest of them.
class Strip {
 public:
  Strip(const Heatmap& map, size_t regions)
      : map_(map), regions_(regions), columns_(std::min(map.columns, kStripColumns)) {
    for (size_t column = 0; column < columns_; ++column) totals_.push_back(writes(0, regions, column));
  }

  [[nodiscard]] std::string row(size_t first, size_t end) const {
    const auto regions = static_cast<double>(regions_);
    std::string text;
    for (size_t column = 0; column < columns_; ++column) {
      double most = 0;
      for (size_t region = first; region < end; ++region)
        most = std::max(most, writes(region, region + 1, column));
      const double mean = totals_[column] / regions,
                   band_mean = writes(first, end, column) / static_cast<double>(end - first);
      // A handful of writes over the mean is not worth drawing.
      const bool is_busy =
          most >= std::min(2.0, (1 + regions) / 2) * mean && most >= mean + 10 && regions_ > 1;
      text += mean == 0 ? " " : is_busy ? "█" : band_mean < mean / 4 ? "·" : "░";
    }
    return text;
  }

  [[nodiscard]] std::string axis() const {
    const bool one_day = map_.last - map_.first < kDayMs && map_.last >= map_.first;
    const auto label = [&](int64_t time) {
      return format_time(time).substr(one_day ? 11 : 0, one_day ? 5 : 10);
    };
    const std::string from = map_.has_time ? label(map_.first) : "first",
                      to = map_.has_time ? label(map_.last) : "last";
    return fmt::format("{} {:>{}}", from, to, std::max(columns_, from.size() + 2) - from.size() - 1);
  }

 private:
  [[nodiscard]] double writes(size_t first, size_t end, size_t column) const {
    int64_t sum = 0;
    for (size_t region = first; region < end; ++region) {
      for (size_t fine = column * map_.columns / columns_; fine < (column + 1) * map_.columns / columns_;
           ++fine)
        sum += map_.at(region, fine);
    }
    return static_cast<double>(sum);
  }

  const Heatmap& map_;
  size_t regions_, columns_;
  std::vector<double> totals_;
};

DataTable regions_table(const Review& review, bool every_region) {
  const Replay& replay = *review.replay;
  const size_t regions = review.plan.regions.size();
  const size_t band = every_region || regions <= kMostRows ? 1 : (regions + kBands - 1) / kBands;
  const auto all_writes = static_cast<double>(replay.writes());
  const Strip strip(replay.heatmap, regions);
  DataTable table{{{band > 1 ? "regions" : "region"},
                   {"starts at", DataTable::Align::left},
                   {"writes"},
                   {"share"},
                   {replay.stored ? "rows" : ""},
                   {replay.stored ? "stored" : "sent"}}};
  table.sketch = {
      .axis = strip.axis(),
      .legend = fmt::format("█ twice its share or more   ░ about its share   · little or nothing{}",
                            band > 1 ? "   (--detail lists every region)" : "")};
  for (size_t first = 0; first < regions; first += band) {
    const size_t end = std::min(first + band, regions);
    int64_t writes = 0, stored_rows = 0, bytes = 0;
    for (size_t region = first; region < end; ++region) {
      writes += replay.skew.writes[region];
      stored_rows += replay.stored ? replay.stored->regions[region].rows : 0;
      bytes += replay.stored ? replay.stored->regions[region].bytes : replay.bytes[region];
    }
    table.rows.push_back({end - first > 1 ? fmt::format("{}-{}", first + 1, end) : std::to_string(first + 1),
                          name_start(review, first), format_count(writes),
                          DataTable::Cell::of_share(static_cast<double>(writes) / all_writes),
                          replay.stored ? format_count(stored_rows) : "", format_bytes(bytes)});
    table.sketch->rows.push_back(strip.row(first, end));
  }
  return table;
}

std::string describe_skew(double whole_run, double peak, const SkewLimits& limits) {
  if (limits.is_hot(whole_run) && !limits.is_hot(peak))
    return fmt::format("{:.2f} over the whole run, but {:.2f} without this sample's random variation",
                       whole_run, peak);
  return fmt::format("{:.2f} over the whole run, {:.2f} at its peak", whole_run, std::max(peak, whole_run));
}

void add_skew(const Review& review, Section& section) {
  const Replay& replay = *review.replay;
  section.item("server skew",
               fmt::format("{}, on {}; a warning from {:g}, an error from {:g}",
                           describe_skew(replay.server_skew, replay.spread.peak, replay.limits),
                           name_servers(review.table, review.plan.regions.size()),
                           std::min(replay.limits.warning, replay.limits.error), replay.limits.error));
  if (replay.forecast && replay.forecast->reads.load) {
    const ReadLoad& load = *replay.forecast->reads.load;
    // Where the writes are hot, reads of the same values are too, however few of them were tried.
    const bool is_chance =
        !replay.spread.hotspot && replay.limits.is_hot(load.server_skew) && !replay.limits.is_hot(load.peak);
    const std::string skew =
        load.is_traced
            ? fmt::format("{}; {} in the trace", describe_skew(load.server_skew, load.peak, replay.limits),
                          format_count(load.draws))
            : fmt::format("{:.2f}, if values are read as often as they are written{}", load.server_skew,
                          is_chance ? "; that is random variation" : "");
    section.item("of reads", skew, /*is_nested=*/true);
  }
  section.item("busiest region",
               fmt::format("{:.2f} times the mean region over the whole run", replay.skew.total));
}

void add_stored(const Review& review, Section& section) {
  const Stored& stored = *review.replay->stored;
  section.item("stored",
               fmt::format("{}, {}, {} of HFiles after a major compaction", format_count(stored.rows, "row"),
                           format_count(stored.cells, "cell"), format_bytes(stored.bytes)));
  if (review.table.workload.writes == Writes::upsert && stored.overwritten > 0)
    section.item("updates", fmt::format("{} went to a row that was there already",
                                        format_count(stored.overwritten, "write")));
  if (review.table.workload.writes == Writes::insert && stored.overwritten > stored.lost)
    section.item("versions", fmt::format("{} kept as older versions of a row",
                                         format_count(stored.overwritten - stored.lost, "record")));
  // The estimate has it at the declared volume.
  if (review.plan.estimate && review.plan.estimate->largest_row) return;
  for (const Stored::Row& row : stored.largest_rows) {
    // Further rows are worth a line only where rows differ widely.
    if (&row != stored.largest_rows.data() && row.cells * stored.rows < 4 * stored.cells) break;
    section.item(&row == stored.largest_rows.data() ? "largest row" : "",
                 fmt::format("{} in {}: {}", format_bytes(row.bytes), format_count(row.cells, "cell"),
                             abbreviate(to_string_binary(row.key))));
  }
}

}  // namespace

void add_writes(const Review& review, bool every_region, Document& document) {
  expect(review.replay.has_value());
  const Replay& replay = *review.replay;
  const Heatmap& map = replay.heatmap;
  const double span = static_cast<double>(map.last) - static_cast<double>(map.first);
  Section& section = document.add_section(
      "Writes",
      fmt::format("{} of {}, {}, seed {}", format_count(replay.totals.records, "record"), replay.sample,
                  map.has_time ? "over " + format_duration(static_cast<int64_t>(std::min(span, 1e18)))
                               : "in file order",
                  replay.seed));
  if (map.columns > 0) section.figures.emplace_back(writes_heatmap(review));
  section.add(regions_table(review, every_region));
  if (review.plan.regions.size() > 1) add_skew(review, section);
  if (replay.stored) add_stored(review, section);
  for (const std::string& caveat : replay.totals.caveats()) section.item("note", caveat);
}

}  // namespace hbplan
