// Renders a document as Markdown, for a pull request.
#pragma once

#include <string>

#include "report/document.h"

namespace hbplan {

// The document must have a summary.
std::string to_markdown(const Document& document);

// The same, but short enough for a comment on GitHub. It says what it leaves out.
std::string to_markdown_comment(const Document& document);

}  // namespace hbplan
