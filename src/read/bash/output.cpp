#include "read/bash/output.h"

#include <algorithm>
#include <charconv>

#include "read/ruby/methods.h"
#include "read/ruby/scanner.h"

namespace hbplan::bash {
namespace {

std::optional<int32_t> decimal_in(std::string_view text) {
  int32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

bool has_leading_zero(std::string_view digits) { return digits.size() > 1 && digits[0] == '0'; }

// Empty if there would be too many.
std::vector<int64_t> count(int64_t first, int64_t step, int64_t last, Budget& budget) {
  std::vector<int64_t> numbers;
  if ((last - first) / step >= static_cast<int64_t>(kMostRounds)) return numbers;
  for (int64_t number = first; step > 0 ? number <= last : number >= last; number += step)
    numbers.push_back(number);
  budget.charge(100 * numbers.size());
  return numbers;
}

// One conversion, such as %02d. Ruby's `format` agrees with printf on these, for what is not negative.
std::optional<Snippet> converted(std::string_view conversion, const Snippet& argument) {
  if (conversion == "%s" || (conversion == "%d" && !argument.is_known())) return argument;
  const std::optional<int32_t> number = decimal_in(argument.text());
  const bool is_number = std::string_view("dxX").find(conversion.back()) != std::string_view::npos;
  if (is_number ? number.value_or(-1) < 0 || has_leading_zero(argument.text())
                : conversion.back() != 's' || !argument.is_known())
    return std::nullopt;
  const ruby::MethodResult text = ruby::format_values(
      conversion, {is_number ? ruby::Value::of_integer(*number) : ruby::Value::of_string(argument.text())});
  if (!text || !text->is_known()) return std::nullopt;
  return Snippet::standing_for(text->text, argument.place(0, argument.text().size()));
}

// The items of `{01..12}`, `{a..f}` or `{0..100..10}`.
std::optional<std::vector<std::string>> sequence_items(std::string_view from, std::string_view to,
                                                       std::optional<int32_t> step, Budget& budget) {
  const bool are_letters = from.size() == 1 && to.size() == 1 && is_letter(from[0]) && is_letter(to[0]);
  const std::optional<int32_t> first = are_letters ? from[0] : decimal_in(from),
                               last = are_letters ? to[0] : decimal_in(to);
  if (!first || !last || step.value_or(0) < 1) return std::nullopt;
  const size_t width = has_leading_zero(from) || has_leading_zero(to) ? std::max(from.size(), to.size()) : 1;
  std::vector<std::string> items;
  for (const int64_t number : count(*first, *first <= *last ? *step : -*step, *last, budget)) {
    budget.charge(width);
    items.push_back(are_letters ? std::string(1, static_cast<char>(number))
                                : fmt::format("{:0{}}", number, width));
  }
  return items.empty() ? std::nullopt : std::optional(items);
}

// What stands between one pair of braces.
std::optional<std::vector<std::string>> brace_items(std::string_view inside, Budget& budget) {
  if (const std::vector<std::string_view> listed = split(inside, ','); listed.size() > 1)
    return std::vector<std::string>(listed.begin(), listed.end());
  const std::vector<std::string_view> pieces = split(inside, '.');
  if ((pieces.size() != 3 && (pieces.size() != 5 || !pieces[3].empty())) || !pieces[1].empty())
    return std::nullopt;
  return sequence_items(pieces[0], pieces[2], pieces.size() == 5 ? decimal_in(pieces[4]) : 1, budget);
}

}  // namespace

Snippet decode_backslashes(const Snippet& text) {
  Snippet decoded;
  const std::string_view view = text.text();
  for (size_t at = 0; at < view.size();) {
    const size_t slash = std::min(view.find('\\', at), view.size());
    decoded.append(text, at, slash);
    ruby::Scanner escape(view.substr(std::min(slash + 1, view.size())));
    const bool is_hex = escape.raw() == 'x' && ruby::digit_value(escape.raw(1)) < 16;
    if (is_hex || std::string_view("ntr\\").find(escape.raw()) != std::string_view::npos) {
      const std::string byte = escape.take_escape();
      // Every byte that is not UTF-8 reaches HBase as U+FFFD, so another such byte can replace kUnknownMark.
      decoded.substitute(byte[0] == kUnknownMark ? "\xFE" : byte,
                         text.place(slash, slash + 1 + escape.offset()));
    } else {
      decoded.append(text, slash, slash + 1);
    }
    at = slash + 1 + escape.offset();
  }
  return decoded;
}

Snippet echo_output(const std::vector<Snippet>& arguments) {
  Snippet text;
  bool decodes = false;
  for (const Snippet& argument : arguments) {
    const std::string& word = argument.text();
    if (text.text().empty() && word.starts_with('-') && word.find_first_not_of("-neE") == std::string::npos) {
      decodes = decodes || word.find('e') != std::string::npos;
      continue;
    }
    if (!text.text().empty()) text.substitute(" ", argument.place(0, 0));
    text.append(argument);
  }
  return decodes ? decode_backslashes(text) : text;
}

std::optional<Snippet> printf_output(const std::vector<Snippet>& arguments, Budget& budget) {
  if (arguments.empty() || arguments[0].text().starts_with('-')) return std::nullopt;
  const Snippet format = decode_backslashes(arguments[0]);
  const std::string_view pattern = format.text();
  Snippet text;
  size_t next = 1;
  do {
    budget.charge(pattern.size());
    for (size_t at = 0; at < pattern.size();) {
      const size_t percent = pattern.find('%', at);
      text.append(format, at, percent);
      if (percent == std::string_view::npos) break;
      at = skip_while(pattern, percent + 1, [](char c) { return is_digit(c) || c == '-'; }) + 1;
      const std::string_view conversion = pattern.substr(percent, at - percent);
      const std::optional<Snippet> piece = conversion == "%%" ? format.slice(percent, percent + 1)
                                           : next < arguments.size()
                                               ? converted(conversion, arguments[next++])
                                               : std::nullopt;
      if (!piece) return std::nullopt;
      budget.charge(piece->text().size());
      text.append(*piece);
    }
  } while (next > 1 && next < arguments.size());
  return text;
}

std::optional<Snippet> seq_output(const std::vector<Snippet>& arguments, Budget& budget) {
  const bool pads = !arguments.empty() && arguments[0].text() == "-w";
  std::vector<int64_t> numbers;
  size_t width = 1;
  for (size_t i = pads ? 1 : 0; i < arguments.size(); ++i) {
    const std::optional<int32_t> number = decimal_in(arguments[i].text());
    if (!number) return std::nullopt;
    const bool is_step = numbers.size() == 1 && i + 2 == arguments.size();
    if (pads && !is_step) width = std::max(width, arguments[i].text().size());
    numbers.push_back(*number);
  }
  if (numbers.empty() || numbers.size() > 3) return std::nullopt;
  const int64_t first = numbers.size() > 1 ? numbers[0] : 1, step = numbers.size() > 2 ? numbers[1] : 1;
  if (step == 0) return std::nullopt;
  std::string text;
  for (const int64_t number : count(first, step, numbers.back(), budget)) {
    budget.charge(width);
    text += fmt::format("{:0{}}\n", number, width);
  }
  return text.empty() ? std::nullopt : std::optional(Snippet::standing_for(text, {}));
}

std::optional<std::vector<std::string>> expand_braces(std::string_view word, Budget& budget) {
  std::vector<std::string> words{""};
  while (true) {
    const size_t open = word.find('{'), close = word.find('}', open);
    for (std::string& each : words) {
      each += word.substr(0, open);
      budget.charge(each.size());
    }
    if (open == std::string_view::npos) return words;
    if (close == std::string_view::npos || word.find('{', open + 1) < close) return std::nullopt;
    const auto items = brace_items(word.substr(open + 1, close - open - 1), budget);
    if (!items || words.size() * items->size() > kMostRounds) return std::nullopt;
    std::vector<std::string> longer;
    for (const std::string& each : words) {
      for (const std::string& item : *items) budget.charge(100 + longer.emplace_back(each + item).size());
    }
    words = std::move(longer);
    word.remove_prefix(close + 1);
  }
}

}  // namespace hbplan::bash
