#include "codegen/date_patterns.h"

#include <map>

#include "base/text.h"

namespace hbplan {

std::string java_pattern(const TimePattern& pattern) {
  std::string text;
  for (const auto& [letter, width, literal] : pattern.tokens())
    text += letter == 0 ? "'" + literal + "'" : std::string(width, letter);
  return text;
}

std::string digit_layout(const TimePattern& pattern) {
  std::string layout;
  for (const auto& [letter, width, literal] : pattern.tokens()) {
    // In UTC the zones are "Z" and "+0000".
    layout += letter == 'X' ? "_" : letter == 'Z' ? "_____" : std::string(width, letter == 0 ? '_' : letter);
  }
  return layout;
}

std::string python_format(const TimePattern& pattern) {
  const std::map<char, std::string_view> numbers{{'y', "t.year"}, {'M', "t.month"},  {'d', "t.day"},
                                                 {'H', "t.hour"}, {'m', "t.minute"}, {'s', "t.second"},
                                                 {'h', "hour12"}};
  const std::map<char, std::string_view> words{{'a', "{half}"}, {'X', "Z"}, {'Z', "+0000"}};
  std::string text;
  for (const auto& [letter, width, literal] : pattern.tokens()) {
    if (letter == 0) {
      text += replace_all(replace_all(literal, "{", "{{"), "}", "}}");
    } else if (words.contains(letter)) {
      text += words.at(letter);
    } else if (letter == 'S') {
      text += fmt::format("{{nanos:.{}}}", width);
    } else if (letter == 'M' && width == 3) {
      text += "{month}";
    } else if (letter == 'y' && width == 2) {
      text += "{t:%y}";
    } else {
      text += fmt::format("{{{}:0{}}}", numbers.at(letter), width);
    }
  }
  return text;
}

std::optional<std::string> strptime_pattern(const TimePattern& pattern) {
  constexpr std::string_view kLetters = "yMdHhmsSaXZ", kDirectives = "YmdHIMSfpzz";
  std::string text, seen;
  for (const auto& [letter, width, literal] : pattern.tokens()) {
    if (letter == 0) {
      text += replace_all(literal, "%", "%%");
      continue;
    }
    if ((letter == 'y' && width == 2) || (letter == 'S' && width > 6) ||
        seen.find(letter) != std::string::npos)
      return std::nullopt;
    seen += letter;
    text += {'%', letter == 'M' && width == 3 ? 'b' : kDirectives[kLetters.find(letter)]};
  }
  const auto has = [&](char letter) { return seen.find(letter) != std::string::npos; };
  return has('y') && has('h') == has('a') ? std::optional(text) : std::nullopt;
}

}  // namespace hbplan
