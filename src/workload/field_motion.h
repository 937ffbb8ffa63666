// How a field's values change as records arrive: what the spec says, held against what the sample shows.
#pragma once

#include <span>
#include <vector>

#include "key/records.h"
#include "spec/table.h"

namespace hbplan {

struct Motion {
  // Later records have values past all of today's: a time, a date or a counter, rising or falling.
  bool moves_on = false;
  // If the clock gives the value and changes it once a minute or less often, for how long it stays; else 0.
  int64_t period_ms = 0;
};

// What the spec alone says.
Motion motion_of(const Field& field);

// By FieldId. `order` lists the records in order of arrival. A field whose column is empty goes by the spec.
std::vector<Motion> motions_of(const Table& table, const Records& records, std::span<const uint32_t> order);

// The same for a key part, given the motions of the fields. A hash or a reversed number never moves on.
Motion motion_of(const KeyPart& part, std::span<const Motion> fields);

}  // namespace hbplan
