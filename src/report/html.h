// Renders a document as one HTML page.
#pragma once

#include <string>

#include "report/document.h"

namespace hbplan {

// The document must have a summary. The page loads nothing, and needs scripts only for hovering and copying.
std::string to_html(const Document& document);

}  // namespace hbplan
