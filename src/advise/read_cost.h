// What a query costs under a key: a model, fed with the sample's counts of distinct values.
#pragma once

#include "advise/advice.h"
#include "advise/profile.h"

namespace hbplan {

ReadEstimate cost_of(const RowKey& key, const Fields& fields, const Query& query, Profile& profile,
                     int64_t regions);

// The cost with an index table of its own, a charge for the second write included.
double cost_with_index(const Query& query, Profile& profile);

}  // namespace hbplan
