// Whether two specs write the same record under the same row key and column names.
#pragma once

#include "spec/table.h"

namespace hbplan {

// A line for each way in which the bytes differ. Spelling out a default or renaming a key field is none.
std::vector<std::string> key_changes(const Table& before, const Table& after);
std::vector<std::string> column_changes(const Table& before, const Table& after);

}  // namespace hbplan
