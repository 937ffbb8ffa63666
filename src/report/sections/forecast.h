// The forecast's part of a review: reads, storage, the table's life and a backfill.
#pragma once

#include "report/page.h"
#include "review/review.h"

namespace hbplan {

// The review must have a forecast. With `detail`, each summary is followed by its tables.
void write_forecast(const Review& review, bool detail, Page& page);

// In life_text.cpp.
void write_life(const Review& review, bool detail, Page& page);

}  // namespace hbplan
