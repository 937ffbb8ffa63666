// Replays a sample against a table's regions.
#pragma once

#include <numeric>
#include <optional>

#include "sim/diagnosis.h"
#include "sim/forecast.h"
#include "sim/store.h"

namespace hbplan {

struct ReplayOptions {
  bool storage = true;  // Without it, only counting: no disk, and flat memory.
  SkewLimits limits;
  bool forecast = true;  // It needs `storage` too.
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
  Diagnosis diagnosis;
  Heatmap heatmap;
  std::optional<Stored> stored;
  std::optional<Forecast> forecast;

  // The records, less a trace's gets and scans.
  [[nodiscard]] int64_t writes() const {
    return std::accumulate(skew.writes.begin(), skew.writes.end(), int64_t{0});
  }
};

// The table must have a row key. The result is the same with any number of threads.
Replay replay(const Table& table, const RegionMap& regions, Sample& sample, const ReplayOptions& options);

}  // namespace hbplan
