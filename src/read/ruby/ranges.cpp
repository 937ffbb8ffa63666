#include <algorithm>

#include "read/ruby/methods.h"
#include "read/text/calls.h"

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;
using Elements = std::optional<Values>;

Elements count_by(BigInteger first, BigInteger last, BigInteger step) {
  if (step == 0 || (last - first) / step >= static_cast<BigInteger>(kMaxElements)) return std::nullopt;
  Values values;
  for (BigInteger i = first; step > 0 ? i <= last : i >= last; i += step)
    values.push_back(Value::of_integer(i));
  return values;
}

// String#succ, for letters and digits.
std::string successor(std::string text) {
  for (size_t i = text.size(); i-- > 0;) {
    const size_t wraps = std::string_view("9zZ").find(text[i]);
    text[i] = wraps == std::string_view::npos ? static_cast<char>(text[i] + 1) : "0aA"[wraps];
    if (wraps == std::string_view::npos) return text;
  }
  return (text[0] == '0' ? '1' : text[0]) + text;
}

// As in '1'..'20', which Ruby counts as numbers although '20' may sort before the first.
bool are_rising_numbers(const std::string& first, const std::string& last) {
  return std::ranges::all_of(first + last, is_digit) && first.size() < last.size() &&
         (first[0] != '0' || first == "0") && last[0] != '0';
}

Elements strings_between(const std::string& first, const std::string& last, bool leaves_last) {
  const auto all = [&](auto test) { return skip_while(first + last, 0, test) == first.size() + last.size(); };
  const bool are_characters =
      first.size() == 1 && last.size() == 1 && all([](char c) { return c > ' ' && c < 0x7F; });
  if (first.empty() || last.size() > 32 || first.size() > last.size()) return std::nullopt;
  if (!are_characters && !all([](char c) { return is_letter(c) || is_digit(c); })) return std::nullopt;
  Values values;
  if (first > last && !are_rising_numbers(first, last)) return values;
  for (std::string text = first; text.size() <= last.size() && !(leaves_last && text == last);) {
    if (values.size() == kMaxElements) return std::nullopt;
    values.push_back(Value::of_string(text));
    if (text == last) break;
    text = are_characters ? std::string(1, static_cast<char>(text[0] + 1)) : successor(text);
  }
  return values;
}

}  // namespace

Elements between(const Value& first, const Value& last, bool leaves_last, BigInteger step) {
  if (first.is(Kind::integer) && last.is(Kind::integer))
    return count_by(first.number, last.number - (leaves_last ? 1 : 0), step);
  if (first.is(Kind::string) && last.is(Kind::string) && step == 1)
    return strings_between(first.text, last.text, leaves_last);
  return std::nullopt;
}

}  // namespace hbplan::ruby
