// The columns of a sample that no spec describes yet.
#pragma once

#include <string>
#include <vector>

namespace hbplan {

struct SampleColumns {
  std::vector<std::string> names;  // Distinct, and in the sample's order.
  bool has_header = true;          // If not, the names are column_1, column_2 and so on.
  size_t left_out = 0;             // Columns that have no name, or share one.
};

// Of a file or a folder of part files. Throws Error if there are none.
SampleColumns list_columns(const std::string& path);

}  // namespace hbplan
