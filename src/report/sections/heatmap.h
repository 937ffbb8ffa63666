// Load by key range and time, as data for the HTML page. Its size is bounded, however many regions there are.
#pragma once

#include "base/template.h"
#include "review/review.h"

namespace hbplan {

// The review must have a replay, and for reads a ReadLoad.
View draw_writes(const Review& review);
View draw_reads(const Review& review);

}  // namespace hbplan
