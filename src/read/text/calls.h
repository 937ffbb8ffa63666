// Finds where statements about tables start, in text of any kind, without parsing it.
#pragma once

#include <optional>
#include <string_view>

#include "base/text.h"

namespace hbplan {

constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

// The offset after the run of characters from `at` that pass the test.
template <typename Test>
size_t skip_while(std::string_view text, size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

// The offset of the line's break, or of the end of the text.
inline size_t line_end(std::string_view text, size_t at) {
  return std::min(text.find('\n', at), text.size());
}

struct Call {
  size_t offset;
  std::string_view command;
  // `create 'users', ...` and `drop 'users'` are; "create 'users' table now" may well be prose.
  bool is_clear;

  [[nodiscard]] bool defines_table() const { return command == "create" || command.starts_with("alter"); }
};

// The first `create`, `alter`, `drop` or the like, followed by a table's name, at or after `from`.
std::optional<Call> find_call(std::string_view text, size_t from = 0);

// The first call in one line, unless a `#` stands before it.
std::optional<Call> call_before_comment(std::string_view line);

// Blanks before the call are allowed.
bool starts_with_call(std::string_view text);

}  // namespace hbplan
