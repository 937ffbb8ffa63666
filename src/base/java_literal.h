#pragma once

#include <string>
#include <string_view>

namespace hbplan {

// A Java string of ASCII characters that holds the UTF-8 `text`.
std::string java_literal(std::string_view text);

}  // namespace hbplan
