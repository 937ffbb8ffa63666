// The drawings of the HTML page, as data for its template.
#pragma once

#include "base/template.h"
#include "review/review.h"

namespace hbplan {

// Adds to a section's view the drawings that belong under its title, if any do.
void add_figures(const Review& review, std::string_view title, View& section);

// The few numbers that stand under the verdict.
std::vector<View> headline_figures(const Review& review);

}  // namespace hbplan
