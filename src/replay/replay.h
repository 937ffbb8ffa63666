// Replays a sample against a table's regions.
#pragma once

#include <numeric>
#include <optional>

#include "forecast/forecast.h"
#include "replay/skew.h"
#include "replay/store.h"
#include "spread/spread.h"

namespace hbplan {

struct ReplayOptions {
  bool storage = true;  // Without it, only counting: no disk, and flat memory.
  SkewLimits limits;
  double idle_share = 0.15;  // Of the mean region's writes.
};

struct Replay {
  std::string sample;  // Its name.
  bool is_generated = false;
  uint64_t seed = 0;
  SkewLimits limits;
  ScanTotals totals;
  std::vector<int64_t> bytes;    // Serialized cells sent to each region; Skew has the writes.
  std::vector<Bytes> first_key;  // The first record's, part by part.
  Skew skew;
  double server_skew = 1;  // Over the whole run, as the writes fell.
  Spread spread;
  std::vector<size_t> idle_regions;
  // A salt uses Java's `%`, which can be negative, but never was in the sample.
  bool salts_stay_positive = false;
  Heatmap heatmap;
  std::optional<Stored> stored;
  std::optional<Forecast> forecast;

  // The number of records, without a trace's gets and scans.
  [[nodiscard]] int64_t writes() const {
    return std::accumulate(skew.writes.begin(), skew.writes.end(), int64_t{0});
  }
};

// The table must have a row key, and the plan be known. The result is the same with any number of threads.
Replay replay(const Table& table, const Plan& plan, Sample& sample, const ReplayOptions& options);

}  // namespace hbplan
