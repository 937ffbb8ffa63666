// Renders a document for a terminal.
#pragma once

#include "report/document.h"
#include "report/page.h"

namespace hbplan {

void write_document(const Document& document, Page& page);

}  // namespace hbplan
