// The section on regions, flushes and compactions over time, and on the load of each server.
#pragma once

#include "report/document.h"
#include "review/review.h"

namespace hbplan {

// The review must have a forecast.
void add_growth(const Review& review, bool detail, Document& document);

}  // namespace hbplan
