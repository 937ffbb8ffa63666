// The section on where writes land and when, and on what is stored.
#pragma once

#include "report/document.h"
#include "review/review.h"

namespace hbplan {

// The review must have a replay. Without `every_region`, many regions share a row of the table.
void add_writes(const Review& review, bool every_region, Document& document);

}  // namespace hbplan
