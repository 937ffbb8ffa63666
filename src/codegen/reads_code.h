// The function that gives a query's gets or scans. They must cover the same keys as key_ranges().
#pragma once

#include "codegen/query_inputs.h"

namespace hbplan {

// The function, without its comment. `locals` holds the names that its variables must not take.
Function reads_function(const QueryInputs& inputs, const Code& name, const Scope& locals);

// Whether each scan is given the query's limit. It cannot be if rows are filtered or sorted afterwards.
bool scans_carry_limit(const QueryInputs& inputs);

}  // namespace hbplan
