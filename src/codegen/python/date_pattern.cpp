#include "codegen/python/date_pattern.h"

#include <map>

#include "base/expect.h"
#include "base/text.h"
#include "codegen/dialect.h"

namespace hbplan {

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

std::string strptime_pattern(const TimePattern& pattern) {
  expect(is_readable(pattern));
  constexpr std::string_view kLetters = "yMdHhmsSaXZ", kDirectives = "YmdHIMSfpzz";
  std::string text;
  for (const auto& [letter, width, literal] : pattern.tokens()) {
    if (letter == 0) {
      text += replace_all(literal, "%", "%%");
    } else {
      text += {'%', letter == 'M' && width == 3 ? 'b' : kDirectives[kLetters.find(letter)]};
    }
  }
  return text;
}

}  // namespace hbplan
