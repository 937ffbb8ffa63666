// A made-up workload, for a spec that has no sample yet.
#pragma once

#include <cstdint>
#include <string>

#include "spec/table.h"

namespace hbplan {

// CSV with a header and a column for each field, in order of arrival. Values keep to what the spec says of
// their fields and fit the row key. The same table and seed give the same text.
std::string generate_sample(const Table& table, uint64_t seed);

}  // namespace hbplan
