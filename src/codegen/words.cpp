#include "codegen/words.h"

#include <algorithm>

#include "base/text.h"
#include "codegen/dialect.h"

namespace hbplan {
namespace {

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

std::string keep_words(std::string_view text) {
  std::string words;
  for (const char c : text) words += is_alphanumeric(c) ? c : ' ';
  return std::string(trim(words));
}

std::string escape_comment(std::string_view text) {
  std::string safe;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_byte_escape =
        text[i] == '\\' && decode_escapes(text.substr(i, 4)).size() == 1 && i + 3 < text.size();
    safe += is_byte_escape ? "\\" : to_string_binary(text.substr(i, 1), "\"*<>&@");
  }
  return safe;
}

}  // namespace

bool is_plain_name(std::string_view name, std::string_view keywords) {
  return !name.empty() && is_letter(name[0]) &&
         std::ranges::all_of(name, [](char c) { return is_alphanumeric(c) || c == '_'; }) &&
         std::ranges::count(split(keywords, ' '), name) == 0;
}

std::string camel_case(std::string_view text) {
  const std::string words = keep_words(text);
  std::string name;
  for (const std::string_view word : split(words, ' ')) {
    if (!word.empty())
      name += to_upper(word.substr(0, 1)) + (word == to_upper(word) ? to_lower(word) : Code(word)).substr(1);
  }
  return name;
}

std::string underscored(std::string_view text) { return replace_all(keep_words(text), " ", "_"); }

std::string starting_with_letter(const std::string& name) {
  return name.empty() || is_digit(name[0]) ? "value" + name : name;
}

std::vector<std::string> comment_lines(const std::vector<std::string>& paragraphs,
                                       std::string_view paragraph_mark) {
  constexpr size_t kLength = kCodeLineLength - 3;  // Leaves room for the comment's own mark.
  std::vector<std::string> lines;
  for (const std::string& paragraph : paragraphs) {
    const std::string text = std::string(lines.empty() ? "" : paragraph_mark) + escape_comment(paragraph);
    if (!lines.empty()) lines.emplace_back();
    lines.emplace_back();
    for (const std::string_view word : split(text, ' ')) {
      if (lines.back().size() + word.size() >= kLength && !lines.back().empty()) lines.emplace_back();
      if (!lines.back().empty() && !word.empty()) lines.back() += ' ';
      lines.back() += word;
    }
  }
  return lines;
}

}  // namespace hbplan
