// What it costs to turn one set of tables into another, and the statements that do it.
#pragma once

#include <functional>

#include "model/schema_changes.h"

namespace hbplan {

struct TableDiff {
  std::string table;
  std::vector<Change> changes;  // The most costly first; never empty.
  std::string statements;
};

// Tables are matched by name, or with each other if each side has one. What either
// side does not know, such as the row key in a script, is not compared. If `after` alters a table that it
// does not create, it is a list of changes, and the tables that it leaves out stay. `create` gives the
// statements for a new table. Throws Error if the tables cannot be matched, or if HBase would refuse the
// result.
std::vector<TableDiff> diff_tables(const std::vector<Table>& before, const std::vector<Table>& after,
                                   const std::function<std::string(const Table&)>& create);

}  // namespace hbplan
