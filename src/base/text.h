// Small operations on UTF-8 text. Letter case and blanks are ASCII's.
#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hbplan {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
size_t count_characters(std::string_view text);

template <typename Texts>
std::string join(const Texts& texts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& text : texts) {
    if (!first) joined += separator;
    joined += text;
    first = false;
  }
  return joined;
}

// "a, b and c", or with `conjunction` "or". Past `most` items the rest are counted.
std::string list_in_prose(std::vector<std::string> items, std::string_view conjunction = "and",
                          size_t most = 8);

// At most `most` characters, with "..." for what was cut.
std::string abbreviate(std::string_view text, size_t most = 60);

// Control characters, direction overrides and broken UTF-8 as \xNN, so that text cannot drive a terminal.
std::string printable(std::string_view text);

// The candidate that `word` is most likely a misspelling of.
std::optional<std::string_view> nearest_name(std::string_view word,
                                             const std::vector<std::string_view>& candidates);

// "did you mean `x`?", or the list of candidates when none is near.
std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace hbplan
