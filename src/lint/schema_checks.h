// The checks that look at all the tables of one configuration together.
#pragma once

#include <span>

#include "lint/rules.h"
#include "spec/table.h"

namespace hbplan {

struct SchemaTable {
  Table table;
  std::optional<size_t> regions;  // Null if the table could not be read whole, or its splits are unknown.
  Findings findings;              // What these checks report at this table.
};

// A finding for each cluster whose tables fit one by one and not together, at the table with the most
// regions. A table that is defined twice counts once.
void check_region_budget(std::span<SchemaTable* const> schema, const RuleBook& rules);

}  // namespace hbplan
