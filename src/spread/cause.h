// Why a peak is hot, since each cause has another fix.
#pragma once

#include "spread/peak.h"
#include "spread/spread.h"

namespace hbplan {

struct HotPeak {
  const Table& table;
  const Plan& plan;
  const Arrivals& arrivals;
  const Peak& peak;
  std::optional<size_t> moving_part;  // Of the key, if it follows the clock and is to blame.
  bool is_tomorrow;                   // The peak's one stretch is of writes after the sample.
  bool keys_move_on;  // New keys that crowd into gaps between the older ones do much of the harm.
};

Hotspot explain(const HotPeak& hot);

}  // namespace hbplan
