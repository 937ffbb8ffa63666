// A sample that is only ready-made row keys, for a spec that does not say how they are built.
#pragma once

#include "spec/table.h"

namespace hbplan {

// Whether the table's sample can only be such a list: its spec has neither fields nor a row key.
bool takes_key_list(const Table& table);

// The same table with one field, which is its whole row key, and with `workload.lists_keys` set.
Table with_listed_keys(Table table);

}  // namespace hbplan
