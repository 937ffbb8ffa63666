// Keeps users' text as text in HTML and Markdown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hbplan {

// For an element's content or a quoted attribute. Line breaks are kept.
std::string escape_html(std::string_view text);
// For one line or table cell. GitHub makes no link, mention or emoji of it either.
std::string escape_markdown(std::string_view text);

// The same for a sentence of a report, in which `this` is code.
std::string html_prose(std::string_view text);
std::string markdown_prose(std::string_view text);

// The lines as one text, in which the only control characters are the breaks between them.
std::string printable_lines(const std::vector<std::string>& lines);

// A fence that nothing in `code` can close.
std::string fence_for(std::string_view code);

}  // namespace hbplan
