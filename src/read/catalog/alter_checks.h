// The checks that need a table both before and after an `alter`.
#pragma once

#include "read/catalog/statement.h"
#include "spec/table.h"

namespace hbplan {

// What the master refuses with REOPEN_REGIONS => 'false', and while the table is enabled.
void refuse_without_reopening(const Table& before, const Table& after, Place place, Statement& statement);
void refuse_while_enabled(const Table& before, const Table& after, Place place, Statement& statement);

// What HBase accepts, but may harm a table that holds data. A change with no place of its own is put at
// `place`.
void report_dangers(const Table& before, const Table& after, Place place, Statement& statement);

}  // namespace hbplan
