#include "base/java_literal.h"

#include <fmt/core.h>
#include <utf8.h>

namespace hbplan {

std::string java_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char16_t unit : utf8::utf8to16(utf8::replace_invalid(std::string(text)))) {
    if (unit == '"' || unit == '\\') literal += '\\';
    // javac decodes \u before it reads the literal, so a line break must not be written that way.
    literal += unit == '\n'  ? "\\n"
               : unit < 0x20 ? fmt::format("\\{:03o}", int{unit})
               : unit < 0x7F ? std::string(1, static_cast<char>(unit))
                             : fmt::format("\\u{:04x}", int{unit});
  }
  return literal + '"';
}

}  // namespace hbplan
