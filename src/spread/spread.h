// Whether a table's servers share its writes, today and tomorrow; and if not, why and when.
// docs/verdicts.md explains the method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "plan/planner.h"
#include "plan/server_skew.h"
#include "spread/arrivals.h"

namespace hbplan {

enum class Cause {
  one_value,      // One value of the key's first fields is busy, always or in a burst.
  few_values,     // None is very busy, but they are too few to fall evenly.
  clock,          // A part of the key follows the clock or a counter.
  arrival_order,  // Records come sorted, or value by value.
  splits,         // One range of keys is always busy, and other splits would divide it.
  thin_splits,    // The splits were cut from so few values that others will not fit them.
};
template <>
inline const std::vector<std::string_view> kNames<Cause>{"one_value",     "few_values", "clock",
                                                         "arrival_order", "splits",     "thin_splits"};

struct Hotspot {
  struct Value {
    std::string text;
    double share;  // Of the writes while the hotspot lasts, or with `values_last` of all.
  };
  struct Period {
    int64_t from, to;
    bool is_time;  // Or else those are the numbers of records.
  };

  Cause cause = Cause::splits;
  bool is_tomorrow = false;      // It comes, or grows clearly worse, only after the sample.
  double share = 1;              // Of all writes, that fall while it lasts.
  std::optional<Period> period;  // Where it comes once and goes again.
  double pace = 1;               // How fast writes come in that period, over their mean rate.

  size_t region = 0;  // The busiest while it lasts, and its share of the writes.
  double region_share = 0;
  std::vector<FieldId> fields;  // The busiest values of these, the busiest first.
  std::vector<Value> values;
  bool values_last = false;  // They are busy throughout.
  bool values_take_turns = false;
  size_t distinct_values = 0;
  std::optional<size_t> part;        // The first of the key that follows the clock or a counter.
  bool rests_on_file_order = false;  // The sample has no times, or only dates or hours.
  bool is_coarse = false;            // Its value stays for a minute or more.
};

struct Spread {
  size_t servers = 1;
  double even_share = 1;  // What the busiest server would take of perfectly even regions.
  double peak = 1;        // The server skew in stretches that hold a tenth of the writes, less chance.
  std::optional<Hotspot> hotspot;  // From the limit for a warning up.
  // Set where the sample cannot rule out a hotspot: about how many records could.
  std::optional<double> records_needed;
  // Set where so few long visits run at a time that they would be a hotspot, if the table has no others.
  std::optional<double> few_at_a_time;
  double draws = 0;  // How many independent records would say as much as the sample does.
  bool lead_moves_on = false;
};

// `arrivals` must be finished and not empty. Regions past the plan's, up to `regions`, count as empty.
Spread judge_spread(const Table& table, const Plan& plan, size_t regions, const Arrivals& arrivals,
                    const SkewLimits& limits);

// Whether the key by itself spreads any records: it starts with a hash or salt of something that is new in
// nearly every record.
bool spreads_any_records(const Table& table);

}  // namespace hbplan
