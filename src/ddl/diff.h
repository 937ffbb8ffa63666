// What it costs to turn one set of tables into another, and the statements that do it.
#pragma once

#include <functional>

#include "spec/table.h"

namespace hbplan {

// From the cheapest.
enum class Cost { online, after_compaction, loses_data, needs_rewrite };
template <>
inline const std::vector<std::string_view> kNames<Cost>{"online", "after-compaction", "loses-data",
                                                        "needs-rewrite"};

struct Change {
  Cost cost;
  std::string what;
  std::string effect;  // May be empty.
};

struct TableDiff {
  std::string table;
  std::vector<Change> changes;  // The dearest first; never empty.
  std::string statements;
};

// Tables are matched by name, or with each other if each side has one. What either side does not know, such
// as the row key in a script, is not compared. `create` gives the statements for a new table.
std::vector<TableDiff> diff_tables(const std::vector<Table>& before, const std::vector<Table>& after,
                                   const std::function<std::string(const Table&)>& create);

}  // namespace hbplan
