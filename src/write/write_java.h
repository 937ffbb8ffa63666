// Writes the Java that creates a table through the Admin API.
#pragma once

#include <span>

#include "spec/table.h"

namespace hbplan {

// A whole class with a `main`, for the client of the table's HBase version. It is not public, so it
// compiles under any file name.
std::string write_java_ddl(const Table& table, std::span<const Bytes> boundaries);

}  // namespace hbplan
