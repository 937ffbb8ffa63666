// The sections that need no replay: the row key, the splits and the queries.
#pragma once

#include "report/document.h"
#include "review/review.h"

namespace hbplan {

// The table must have a row key.
void add_row_key(const Review& review, Document& document);

// The number of regions, its arithmetic, the method and the caveats.
void add_plan(std::string title, const Plan& plan, Document& document);

void add_queries(const Review& review, Document& document);

}  // namespace hbplan
