// What the two functions of a query, its reads and its filter, both start from.
#pragma once

#include "codegen/part_code.h"
#include "plan/query_plan.h"

namespace hbplan {

struct QueryInputs {
  const Table& table;
  const Query& query;
  const Dialect& dialect;
  QueryPlan plan;

  std::vector<Parameter> parameters;  // One for each field of `equals`, then the two ends of the range.
  FieldValues given;                  // The values of `equals`.
  Code from, to;                      // The values of the range's ends; empty if there is no range.
};

}  // namespace hbplan
