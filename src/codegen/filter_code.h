// The function that tells whether a row, of those that a query's reads return, is one that was asked for.
#pragma once

#include "codegen/query_inputs.h"

namespace hbplan {

// The plan must not be exact. `reads_name` is the function that gives the reads.
Function filter_function(const QueryInputs& inputs, const Code& name, const Code& reads_name);

}  // namespace hbplan
