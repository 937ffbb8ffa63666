// The advisor's result, as a document or as sections of a review.
#pragma once

#include "advise/advice.h"
#include "report/document.h"

namespace hbplan {

Document advice_document(const Advice& advice);

// A few lines for a review, and none if the spec's design stands.
void add_advice_briefly(const Advice& advice, Document& document);

// The keys side by side, and any index tables.
void add_candidates(const Advice& advice, Document& document);

}  // namespace hbplan
