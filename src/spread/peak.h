// The peak of a traffic's server skew: the level that it reaches in stretches which hold a tenth of it.
#pragma once

#include <span>
#include <vector>

#include "spread/skew_meter.h"

namespace hbplan {

struct Peak {
  using Stretch = std::span<const Request>;

  double skew = 1;                 // With random variation taken out.
  double steady = 1;               // Likewise, of the whole run.
  double suspected = 1;            // What the stretches suggest but cannot prove.
  std::vector<Stretch> stretches;  // Some or all of those that reach it, in order.
  double share = 1;                // Of all requests, that such stretches hold.
};

// Tries stretches of every length that can matter to a server. Of those that do about equally badly, it gives
// the longest. The result points into the traffic, which must not be empty.
Peak find_peak(const Traffic& traffic, SkewMeter& meter, const SkewLimits& limits);

// Whether one skew says clearly more than another: it is well above it, or past a limit that the other is
// not.
bool is_clearly_worse(double skew, double other, const SkewLimits& limits);

}  // namespace hbplan
