// Ruby's blanks, words and punctuation, for a parser that asks for what it expects next.
#pragma once

#include "read/ruby/value.h"
#include "read/text/calls.h"

namespace hbplan::ruby {

struct SyntaxFault {
  size_t offset;
  std::string message;
  bool is_certain;  // If not, this may be Ruby that the parser does not know.
};

// A typographic character that stands where its ASCII twin was meant.
struct Lookalike {
  size_t offset;
  size_t length;
  char meant;
};

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  [[nodiscard]] size_t offset() const { return at_; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  // The end of what was last taken, before any blanks that were passed since.
  [[nodiscard]] size_t last_end() const { return last_end_; }
  [[nodiscard]] char raw(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void seek(size_t offset) { at_ = last_end_ = std::min(offset, text_.size()); }
  void advance(size_t count = 1) { seek(at_ + count); }

  // The next character after blanks and a comment, with a lookalike read as its twin.
  char peek();
  void take_character();
  [[nodiscard]] std::optional<Lookalike> lookalike() const;
  void skip_lines();
  bool sees(std::string_view mark);
  bool take(std::string_view mark);
  // A name or keyword; empty if none is next.
  std::string_view peek_word();
  bool take_word(std::string_view word);

  Value take_number();
  // After a backslash in double quotes.
  std::string take_escape();

  [[noreturn]] void fail_unexpected();

  std::vector<Lookalike> lookalikes;  // Those taken so far.

 private:
  int take_base();
  uint32_t take_digits(int base, size_t most);

  std::string_view text_;
  size_t at_ = 0;
  size_t last_end_ = 0;
};

// 0 to 35 for a digit or a letter, and more for the rest.
constexpr int digit_value(char c) {
  return is_digit(c) ? c - '0' : is_letter(c) ? (c | 0x20) - 'a' + 10 : 99;
}

std::string utf8_of(uint32_t code_point);

}  // namespace hbplan::ruby
