#pragma once

#include <string>

namespace hbplan::testing {

std::string binary_path();
// A path from the top of the source tree.
std::string source_path(const std::string& path);
// A file of the public data sets in $HBPLAN_DATA. Where it is missing, prints a note and returns "".
std::string public_data(const std::string& name);

}  // namespace hbplan::testing
