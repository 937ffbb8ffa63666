// Why writes are uneven, since each cause has another cure.
#pragma once

#include <string>
#include <vector>

#include "base/names.h"
#include "plan/key_sample.h"
#include "sim/skew.h"

namespace hbplan {

enum class Verdict {
  even,
  hot_range,       // One range of keys is always busy; other splits would help.
  moving_hotspot,  // One region at a time is busy; no splits can help.
  hot_value,       // One value of the key's lead is busy; no splits can help.
  idle_regions,    // No region is too busy, but some get next to nothing.
  one_region,      // There is nothing to compare.
};
template <>
inline const std::vector<std::string_view> kNames<Verdict>{"even",      "hot range",    "moving hotspot",
                                                           "hot value", "idle regions", "one region"};

struct SkewLimits {
  double hot = 1.5;    // Times the mean.
  double idle = 0.05;  // Likewise.
};

struct Diagnosis {
  struct Value {
    std::string text;
    double share;
    size_t region;  // The one that most of its records go to.
  };

  Verdict verdict = Verdict::even;
  // Where writes are uneven: values of the lead that would each overload a region alone, heaviest first.
  std::vector<Value> heavy_values;
  size_t lead_values = 0;  // Likewise: how many distinct values were seen, at least.
  std::vector<size_t> idle_regions;
};

// `keys` must hold leads and have equal weights.
Diagnosis diagnose(const Table& table, const RegionMap& regions, const Skew& skew, const KeySample& keys,
                   const SkewLimits& limits);

}  // namespace hbplan
