// A review as one HTML page, or as Markdown for a pull request. The words and figures are the text report's.
#pragma once

#include <string>

#include "report/sections/design.h"

namespace hbplan {

// Self-contained: it loads nothing, and needs scripts only for hovering and copying.
std::string to_html(const Review& review, const TextOptions& options);

// Short enough for a comment on GitHub, unless `options.detail` is set.
std::string to_markdown(const Review& review, const TextOptions& options);

}  // namespace hbplan
