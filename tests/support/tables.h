#pragma once

#include <string>
#include <vector>

#include "spec/table.h"

namespace hbplan::testing {

// A spec that must have no faults. `table` and `families` are added where they are left out.
Table table_from(std::string yaml);

// One value for each field, in the order declared.
Bytes key_of(const Table& table, const std::vector<std::string>& values);

}  // namespace hbplan::testing
