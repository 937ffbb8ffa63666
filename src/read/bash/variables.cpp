#include "read/bash/variables.h"

#include <algorithm>
#include <charconv>

#include "read/text/calls.h"
#include "read/text/restore.h"

namespace hbplan::bash {
namespace {

using Number = std::optional<int64_t>;

// A leading zero means octal.
Number number_in(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, text.starts_with('0') ? 8 : 10);
  return error == std::errc() && end == text.end() ? Number(number) : std::nullopt;
}

Number calculate(Number left, std::string_view operation, Number right) {
  if (!left || !right) return std::nullopt;
  const __int128_t a = *left, b = *right;
  if (operation.find_first_of("<>=") != std::string_view::npos) {
    const bool holds = operation.find(a < b ? '<' : a > b ? '>' : '=') != std::string_view::npos;
    return static_cast<int64_t>(operation == "!=" ? a != b : holds);
  }
  if (b == 0 && (operation == "/" || operation == "%")) return std::nullopt;
  const __int128_t result = operation == "+"   ? a + b
                            : operation == "-" ? a - b
                            : operation == "*" ? a * b
                            : operation == "/" ? a / b
                                               : a % b;
  return result >= INT64_MIN && result <= INT64_MAX ? Number(result) : std::nullopt;
}

// Knows + - * / %, comparisons, assignments, ++, -- and the comma.
class Arithmetic {
 public:
  struct NotRead {};

  Arithmetic(std::string_view text, Variables& variables) : rest_(text), variables_(variables) {}

  Number whole() {
    Number value = binary(0);
    while (take(",")) value = binary(0);
    if (!trim(rest_).empty()) throw NotRead();
    return value;
  }

 private:
  bool take(std::string_view mark) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  std::string_view take_word() {
    rest_ = trim(rest_);
    const std::string_view word = rest_.substr(0, skip_while(rest_, 0, is_word_character));
    if (word.empty()) throw NotRead();
    rest_.remove_prefix(word.size());
    return word;
  }

  [[nodiscard]] Number load(std::string_view name, Number index = 0) const {
    const Variable* variable = variables_.find(name);
    if (variable == nullptr || !variable->is_known || !index) return std::nullopt;
    const auto item = variable->items.find(std::to_string(*index));
    return item == variable->items.end() ? std::nullopt : number_in(item->second.text());
  }

  Number store(std::string_view name, Number value) {
    if (value) {
      variables_.set(name, Snippet::standing_for(std::to_string(*value), {}));
    } else {
      variables_.forget(name);
    }
    return value;
  }

  Number binary(int least_precedence) {
    static constexpr std::pair<std::string_view, int> kOperators[]{{"==", 0}, {"!=", 0}, {"<=", 1}, {">=", 1},
                                                                   {"<", 1},  {">", 1},  {"+", 2},  {"-", 2},
                                                                   {"*", 3},  {"/", 3},  {"%", 3}};
    Number value = operand();
    while (true) {
      const auto* next = std::ranges::find_if(
          kOperators, [&](const auto& each) { return each.second >= least_precedence && take(each.first); });
      if (next == std::end(kOperators)) return value;
      value = calculate(value, next->first, binary(next->second + 1));
    }
  }

  Number enclosed(std::string_view closer) {
    const Number value = binary(0);
    if (!take(closer)) throw NotRead();
    return value;
  }

  Number operand() {
    const Restore depth(depth_, depth_ + 1);
    if (depth_ > kMaxNesting) throw NotRead();
    if (const bool rises = take("++"); rises || take("--")) {
      const std::string_view name = take_word();
      return store(name, calculate(load(name), rises ? "+" : "-", 1));
    }
    if (take("-")) return calculate(0, "-", operand());
    if (take("(")) return enclosed(")");
    const std::string_view name = take_word();
    if (is_digit(name[0])) return number_in(name);
    if (take("[")) return load(name, enclosed("]"));
    const Number value = load(name);
    if (const bool rises = take("++"); rises || take("--")) {
      store(name, calculate(value, rises ? "+" : "-", 1));
      return value;
    }
    for (const std::string_view mark : {"+=", "-=", "*=", "/=", "%="}) {
      if (take(mark)) return store(name, calculate(value, mark.substr(0, 1), binary(0)));
    }
    return !rest_.starts_with("==") && take("=") ? store(name, binary(0)) : value;
  }

  std::string_view rest_;
  Variables& variables_;
  size_t depth_ = 0;
};

}  // namespace

void Variable::append(Snippet item) {
  const Number next = items.empty() ? 0 : calculate(number_in(items.rbegin()->first), "+", 1);
  items[std::to_string(next.value_or(0))] = std::move(item);
}

const Variable* Variables::find(std::string_view name) const {
  const auto found = all_.find(name);
  return found == all_.end() ? nullptr : &found->second;
}

Variable& Variables::change(std::string_view name) {
  changed_.emplace_back(name);
  return all_.try_emplace(std::string(name), Variable{.is_known = false}).first->second;
}

Variables::All Variables::take_arguments() {
  All taken;
  for (const char name : std::string_view("@123456789")) taken.insert(all_.extract(std::string(1, name)));
  return taken;
}

std::optional<int64_t> evaluate_arithmetic(std::string_view text, Variables& variables, Budget& budget) {
  budget.charge(10 * (1 + text.size()));
  try {
    return Arithmetic(text, variables).whole();
  } catch (const Arithmetic::NotRead&) {
    const auto has = [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; };
    const bool may_assign = has("=") || has("++") || has("--");
    for (size_t at = 0; may_assign && at < text.size();) {
      const size_t end = skip_while(text, at, is_word_character);
      if (end > at && !is_digit(text[at])) variables.forget(text.substr(at, end - at));
      at = end + 1;
    }
    return std::nullopt;
  }
}

}  // namespace hbplan::bash
