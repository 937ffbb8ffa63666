// Compares output with a file in the source tree that holds what it should be.
#pragma once

#include <string>
#include <string_view>

namespace hbplan::testing {

// Fails the test, and shows the lines that differ, unless the file holds `text`. `path` is from the top of
// the source tree. With $HBPLAN_RECORD set, writes the file instead.
void check_snapshot(const std::string& path, std::string_view text);

}  // namespace hbplan::testing
