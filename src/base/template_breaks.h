// The mustache library drops or keeps the line breaks near a section by rules of its own. So it is shown
// none: a line that is only a section's tag loses its break, and the others end in a control character until
// rendered.
#pragma once

#include <string>
#include <string_view>

namespace hbplan {

std::string hide_breaks(std::string_view source);
std::string show_breaks(std::string_view rendered);

}  // namespace hbplan
