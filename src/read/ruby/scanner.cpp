#include "read/ruby/scanner.h"

#include <utf8.h>

#include <cstdlib>

namespace hbplan::ruby {

std::string utf8_of(uint32_t code_point) {
  const bool is_valid = code_point < 0xD800 || (code_point > 0xDFFF && code_point <= 0x10FFFF);
  return utf8::utf32to8(std::u32string(1, is_valid ? code_point : 0xFFFD));
}

std::optional<Lookalike> Scanner::lookalike() const {
  static constexpr std::pair<std::string_view, char> kTwins[]{
      {"‘", '\''}, {"’", '\''}, {"“", '"'},  {"”", '"'},  {"，", ','}, {"；", ';'},     {"（", '('},
      {"）", ')'}, {"｛", '{'}, {"｝", '}'}, {"【", '['}, {"】", ']'}, {"\u00A0", ' '}, {"\u3000", ' '}};
  if (static_cast<unsigned char>(raw()) < 0x80) return std::nullopt;
  for (const auto& [written, meant] : kTwins) {
    if (rest().starts_with(written)) return Lookalike{at_, written.size(), meant};
  }
  return std::nullopt;
}

char Scanner::peek() {
  while (true) {
    at_ = skip_while(text_, at_, is_blank);
    const std::optional<Lookalike> twin = lookalike();
    if (raw() == '#') {
      at_ = line_end(text_, at_);
    } else if (rest().starts_with("\\\n") || rest().starts_with("\\\r\n")) {
      at_ = line_end(text_, at_) + 1;
    } else if (twin && twin->meant == ' ') {
      lookalikes.push_back(*twin);
      at_ += twin->length;
    } else {
      return twin ? twin->meant : raw();
    }
  }
}

void Scanner::take_character() {
  const std::optional<Lookalike> twin = lookalike();
  if (twin) lookalikes.push_back(*twin);
  advance(twin ? twin->length : 1);
}

void Scanner::skip_lines() {
  while (true) {
    if ((at_ == 0 || text_[at_ - 1] == '\n') && rest().starts_with("=begin"))
      at_ = line_end(text_, std::min(text_.find("\n=end", at_), text_.size() - 1) + 1);
    if (peek() != '\n') return;
    ++at_;
  }
}

bool Scanner::sees(std::string_view mark) {
  return peek() == mark[0] && (mark.size() == 1 || rest().starts_with(mark));
}

bool Scanner::take(std::string_view mark) {
  if (!sees(mark)) return false;
  take_character();
  advance(mark.size() - 1);
  return true;
}

std::string_view Scanner::peek_word() {
  const char first = peek();
  const size_t sigil = first == '@' || first == '$' ? 1 : 0;
  size_t length = skip_while(text_, at_ + sigil, is_word_character) - at_;
  if (is_digit(first) || length == sigil) return first == '$' && raw(1) == '!' ? "$!" : "";
  if ((raw(length) == '?' || raw(length) == '!') && raw(length + 1) != '=') ++length;
  return rest().substr(0, length);
}

bool Scanner::take_word(std::string_view word) {
  if (peek() != word[0] || peek_word() != word) return false;
  advance(word.size());
  return true;
}

// Takes a prefix such as `0x`.
int Scanner::take_base() {
  if (raw() != '0') return 10;
  constexpr int kBases[]{16, 8, 2};
  const size_t prefix = std::string_view("xob").find(static_cast<char>(raw(1) | 0x20));
  if (prefix == std::string_view::npos) return is_digit(raw(1)) ? 8 : 10;
  advance(2);
  return kBases[prefix];
}

Value Scanner::take_number() {
  const size_t start = at_;
  const int base = take_base();
  Value value = Value::of_integer(0);
  for (; digit_value(raw()) < base || (raw() == '_' && digit_value(raw(1)) < base); advance()) {
    if (value.number >> 120 != 0) value.kind = Value::Kind::unknown;
    if (raw() != '_' && value.is_known()) value.number = value.number * base + digit_value(raw());
  }
  if (is_digit(raw()))
    throw SyntaxFault{start, "a number that starts with 0 is octal, and has no 8 or 9", true};
  if (base == 10 && (raw() == '.' || raw() == 'e' || raw() == 'E') && is_digit(raw(1))) {
    seek(skip_while(text_, at_ + 1, is_digit));
    if ((raw() == 'e' || raw() == 'E') && is_digit(raw(1))) seek(skip_while(text_, at_ + 1, is_digit));
    const std::string digits = replace_all(text_.substr(start, at_ - start), "_", "");
    value = {.kind = Value::Kind::real, .real = std::strtod(digits.c_str(), nullptr)};
    if (value.real >= 1e36) value = {.kind = Value::Kind::unknown};
  }
  if (is_letter(raw())) throw SyntaxFault{start, "a number with a unit needs quotes", true};
  return value;
}

uint32_t Scanner::take_digits(int base, size_t most) {
  if (digit_value(raw()) >= base) throw SyntaxFault{at_ - 1, "this escape needs hex digits", true};
  uint32_t value = 0;
  for (; most > 0 && digit_value(raw()) < base; --most, advance()) value = value * base + digit_value(raw());
  return value;
}

std::string Scanner::take_escape() {
  const char c = raw();
  if (digit_value(c) < 8) return {static_cast<char>(take_digits(8, 3))};
  if (c == 'c' || c == 'C' || c == 'M') throw SyntaxFault{at_, "control escapes are not read", false};
  advance();
  if (c == 'x') return {static_cast<char>(take_digits(16, 2))};
  if (c == 'u' && raw() != '{') return utf8_of(take_digits(16, 4));
  if (c == 'u') {
    std::string text;
    for (advance(); !take("}");) text += utf8_of(take_digits(16, 6));
    return text;
  }
  if (c == '\n') return "";
  const size_t named = std::string_view("abefnrstv").find(c);
  return {named == std::string_view::npos ? c : "\a\b\x1B\f\n\r \t\v"[named]};
}

void Scanner::fail_unexpected() {
  const char c = peek();
  if (at_end() || c == '\n') throw SyntaxFault{last_end_ - 1, "the statement breaks off here", true};
  const std::string_view word = peek_word();
  const bool starts_argument = c == '\'' || c == '"' || c == '{' || is_digit(c) || (c >= 'A' && c <= 'Z');
  if (starts_argument) throw SyntaxFault{at_, "a comma or a quote is missing before this", true};
  const size_t length = word.empty() ? skip_while(text_, at_ + 1, is_continuation_byte) - at_ : word.size();
  const bool follows_quote = last_end_ == at_ && at_ > 0 && (text_[at_ - 1] == '\'' || text_[at_ - 1] == '"');
  if (follows_quote && !word.empty()) throw SyntaxFault{at_, "a quote is missing before this", true};
  throw SyntaxFault{at_, fmt::format("`{}` is not expected here", abbreviate(rest().substr(0, length))),
                    std::string_view(",)]}=>").find(c) != std::string_view::npos};
}

}  // namespace hbplan::ruby
