#include "codegen/java/date_pattern.h"

#include "base/expect.h"
#include "codegen/dialect.h"

namespace hbplan {

std::string java_pattern(const TimePattern& pattern) {
  std::string text;
  for (const auto& [letter, width, literal] : pattern.tokens())
    text += letter == 0 ? "'" + literal + "'" : std::string(width, letter);
  return text;
}

std::string digit_layout(const TimePattern& pattern) {
  expect(pattern.keeps_order() && is_readable(pattern));
  std::string layout;
  for (const auto& [letter, width, literal] : pattern.tokens()) {
    // In UTC the zones are "Z" and "+0000".
    layout += letter == 'X' ? "_" : letter == 'Z' ? "_____" : std::string(width, letter == 0 ? '_' : letter);
  }
  return layout;
}

}  // namespace hbplan
