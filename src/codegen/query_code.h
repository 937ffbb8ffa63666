// The functions of one query: its gets or scans, and a filter if those return more rows than were asked for.
#pragma once

#include "codegen/dialect.h"
#include "spec/table.h"

namespace hbplan {

// Adds the names of the functions to `file_scope`.
std::vector<Function> query_functions(const Table& table, const Query& query, const Dialect& dialect,
                                      Scope& file_scope);

}  // namespace hbplan
