// A table as HBase keeps it, so that two ways to write the same thing compare as equal.
#pragma once

#include "spec/table.h"

namespace hbplan {

// Whether it was there.
bool remove_setting(std::vector<Setting>& settings, std::string_view name);

// From 2.0 a table keeps CONFIGURATION and METADATA in one map, and the 3.0 shell does so for a family too.
bool has_one_settings_map(Level level, HBaseVersion version);

// The attribute that the setter of `definition` really sets, with its value.
Attribute as_stored(Attribute attribute, HBaseVersion version);

// Attributes that are written as settings become attributes, old names become new ones, settings that share a
// map are all in `configuration` (but for coprocessors), and what HBase adds to every table is left out.
Table as_stored(Table table);

// `table` after the changes of `changes`, a partial table that says nothing of the rest. Both are in stored
// form.
Table with_changes(Table table, const Table& changes);

}  // namespace hbplan
