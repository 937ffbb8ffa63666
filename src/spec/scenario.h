// The parts of `workload` that only the simulator reads: a workload to make up, and a backfill.
#pragma once

#include <optional>
#include <vector>

#include "base/units.h"
#include "key/field.h"

namespace hbplan {

enum class Distribution { uniform, sequential, zipfian, latest, hotspot };
template <>
inline const std::vector<std::string_view> kNames<Distribution>{"uniform", "sequential", "zipfian", "latest",
                                                                "hotspot"};

// How a generated field picks among its values.
struct FieldDistribution {
  FieldId field = 0;
  Distribution kind = Distribution::uniform;
  double exponent = 0.99;   // Of zipfian and latest.
  double hot_values = 0.2;  // Of hotspot: this share of the values takes that share of the records.
  double hot_records = 0.8;
};

// A time in which records arrive `times` as fast. The extra ones all have one value of `field`, if it is set.
struct Burst {
  int64_t at_ms = 0;
  int64_t lasts_ms = kHourMs;
  double times = 10;
  std::optional<FieldId> field;
};

struct Generation {
  std::optional<int64_t> records;
  std::optional<int64_t> span_ms;
  std::vector<FieldDistribution> fields;
  std::optional<Burst> burst;
};

struct Backfill {
  double rows = 0;
  std::optional<int64_t> files;  // The job cuts the sorted rows into this many, not at the regions' ends.
  Span span;
};

}  // namespace hbplan
