// Dates and times as text. A time is milliseconds since 1970, and text without a zone is UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hbplan {

// The years 1 to 9999, which four digits can print.
inline constexpr int64_t kEarliestTime = -62135596800000;
inline constexpr int64_t kLatestTime = 253402300799999;

// A pattern in the letters of Java's DateTimeFormatter: yyyy yy MM M MMM dd d HH H hh h a mm ss SSS, a zone
// (X or Z), and text between single quotes.
class TimePattern {
 public:
  struct Token {
    char letter;  // 0 for literal text.
    size_t width;
    std::string literal;
  };

  // Null if a letter is none of the above, or there is none.
  static std::optional<TimePattern> compile(std::string_view pattern);

  [[nodiscard]] std::optional<int64_t> parse(std::string_view text) const;
  // Writes at most max_width() bytes and returns their end.
  char* write(int64_t time, char* out) const;
  [[nodiscard]] std::string format(int64_t time) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
  [[nodiscard]] size_t max_width() const;
  [[nodiscard]] bool has_fixed_width() const;
  // Whether later times give later text: the year first, then each smaller unit in turn, all padded.
  [[nodiscard]] bool keeps_order() const;
  // The length of the smallest unit printed, a month and a year at their longest.
  [[nodiscard]] int64_t resolution_ms() const;

 private:
  std::string text_;
  std::vector<Token> tokens_;
};

// ISO 8601, and other spellings with only one reading: "2024/1/5 9:30", "5 Jan 2024", "2024年1月5日".
// "01/02/2024" has two, and gives null.
std::optional<int64_t> parse_date(std::string_view text);

// "2026-03-01T03:00Z"; seconds and milliseconds appear only when they are not zero.
std::string format_time(int64_t time);

}  // namespace hbplan
