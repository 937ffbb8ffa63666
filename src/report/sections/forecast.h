// The forecast's sections: reads, storage, the declared volume, growth over time and a backfill.
#pragma once

#include "report/document.h"
#include "review/review.h"

namespace hbplan {

// The review must have a forecast. With `detail`, each summary is followed by its tables.
void add_forecast(const Review& review, bool detail, Document& document);

}  // namespace hbplan
