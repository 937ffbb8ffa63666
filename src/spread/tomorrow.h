// Where the writes that come after the sample will go. Splits can fit today's keys and miss tomorrow's.
#pragma once

#include <optional>
#include <vector>

#include "key/region_map.h"
#include "plan/planner.h"
#include "spread/arrivals.h"

namespace hbplan {

// The first part of the key that follows the clock or a counter, if the splits may reach as far as that.
std::optional<size_t> first_moving_part(const Table& table, const RegionMap& regions,
                                        const Arrivals& arrivals);

// The latest writes as if all came at one moment after the sample, when each part of the key that follows the
// clock has one value, and one that moves on is past every split. There must be a first_moving_part().
std::vector<Request> at_a_later_moment(const Table& table, const Plan& plan, const Arrivals& arrivals);

// The last third of the writes, on the splits that the first two thirds can vouch for. New keys that crowd
// into one gap between older ones, as a counter inside a string makes them, go to one region. None if no such
// gap holds a split.
std::vector<Request> on_earlier_splits(const RegionMap& regions, const Arrivals& arrivals);

// The server skew that other values like the sample's are expected to have on splits cut from it. Each region
// was given equally many of the sample's draws, so with few of them its true share is far from equal.
double skew_of_sampled_splits(double draws, size_t regions, size_t servers);

}  // namespace hbplan
