// The functions of one query: its gets or scans, and its filter where those return too much.
#pragma once

#include "codegen/dialect.h"

namespace hbplan {

// The Java client got `withStartRow`, `withStopRow` and `setLimit` in this release.
inline constexpr HBaseVersion kScanBoundsSince{1, 4};

// `names` holds the names that the file's functions have taken.
std::vector<Function> query_functions(const Table& table, const Query& query, const Dialect& dialect,
                                      std::set<Code>& names);

}  // namespace hbplan
