// What a real HBase answered, as scripts/test-hbase keeps it in tests/hbase/recorded/.
#pragma once

#include <string>
#include <vector>

namespace hbplan::testing {

// The tab-separated fields of each line that is not empty or a # comment. Throws if there is none.
std::vector<std::vector<std::string>> recorded(const std::string& name);

}  // namespace hbplan::testing
