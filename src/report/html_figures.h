// Draws figures for the HTML page.
#pragma once

#include "base/template.h"
#include "report/figures.h"

namespace hbplan {

// The values that review.html.mustache names inside `figures`.
View figure_view(const Figure& figure);

}  // namespace hbplan
