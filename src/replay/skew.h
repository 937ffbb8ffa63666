// How unevenly regions are written: the busiest region over the mean of all. These figures describe the
// regions; findings go by the servers, as spread/ judges them.
//
// Short windows catch a hotspot that moves quickly, but random variation alone makes them uneven. So windows
// of every length are tried, and each is compared with what random variation could give. The report has the
// length at which a hotspot shows most clearly. With no hotspot, it has the shortest length at which random
// variation is small.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "replay/timeline.h"

namespace hbplan {

struct Skew {
  double total = 1;
  double typical_window = 1;  // The median window's.
  double worst_window = 1;
  size_t windows = 1;
  int64_t window_writes = 0;         // In the median window, and
  std::optional<int64_t> window_ms;  // how long that lasts, if the workload has a time.
  double chance = 1;                 // The skew that random variation could give a typical window.
  bool is_hot = false;               // Most windows exceed both the limit and `chance`.
  std::vector<int64_t> writes;       // Of each region.
};

Skew measure_skew(const Timeline& timeline, double limit);

}  // namespace hbplan
