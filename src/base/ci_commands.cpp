#include "base/ci_commands.h"

#include <utf8.h>

#include <algorithm>

#include "base/text.h"

namespace hbplan {
namespace {

// What the runner trims from the start of a line: .NET's white space.
bool is_white_space(uint32_t code) {
  return code <= ' ' || code == 0x85 || code == 0xA0 || code == 0x1680 ||
         (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 || code == 0x202F ||
         code == 0x205F || code == 0x3000;
}

bool is_blank(std::string_view text) {
  if (!utf8::is_valid(text.begin(), text.end())) return false;
  for (const auto* at = text.begin(); at != text.end();) {
    if (!is_white_space(utf8::unchecked::next(at))) return false;
  }
  return true;
}

std::string_view after_name(std::string_view text) {
  return {std::find_if(text.begin(), text.end(), [](char c) { return !is_letter(c) && c != '-'; }),
          text.end()};
}

}  // namespace

std::string without_hash_commands(std::string text, std::string_view escape) {
  std::string result;
  size_t done = 0;
  for (size_t at = text.find("##"); at != std::string::npos; at = text.find("##", at + 1)) {
    if (!after_name(std::string_view(text).substr(at + 2)).starts_with('[')) continue;
    result.append(text, done, at + 1 - done).append(escape);
    done = at + 2;
  }
  if (done == 0) return text;
  return result.append(text, done);
}

std::string without_ci_commands(std::string line) {
  const size_t at = line.find("::");
  if (at != std::string::npos && is_letter(line[at + 2]) && is_blank(std::string_view(line).substr(0, at))) {
    // An address such as ::ffff:10.0.0.1 is no command.
    const std::string_view rest = after_name(std::string_view(line).substr(at + 2));
    if (rest.starts_with("::") || (rest.starts_with(' ') && rest.find("::") != std::string_view::npos))
      line.replace(at, 1, "\\x3A");
  }
  return without_hash_commands(std::move(line));
}

}  // namespace hbplan
