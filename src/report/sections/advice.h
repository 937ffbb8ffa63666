// The advisor's result for people.
#pragma once

#include "advise/advice.h"
#include "report/page.h"

namespace hbplan {

void write_advice(const Advice& advice, Page& page);

// A few lines for a review, and none if the spec's design stands.
void write_advice_briefly(const Advice& advice, Page& page);

// The keys side by side, and any index tables.
void write_candidates(const Advice& advice, Page& page);

}  // namespace hbplan
