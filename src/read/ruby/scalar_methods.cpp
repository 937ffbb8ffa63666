#include <algorithm>
#include <cmath>
#include <utility>

#include "read/ruby/methods.h"
#include "read/ruby/scanner.h"

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;

std::string digits_of(BigInteger number, int base) {
  std::string digits;
  for (BigInteger rest = number < 0 ? -number : number; digits.empty() || rest > 0; rest /= base)
    digits.insert(digits.begin(), "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base]);
  return number < 0 ? "-" + digits : digits;
}

double real_of(const Value& value) {
  return value.is(Kind::real) ? value.real : static_cast<double>(value.number);
}

// Integers stay within 2^126, so that no sum or negation of two can overflow.
MethodResult integer(BigInteger number) {
  constexpr BigInteger kLimit = BigInteger{1} << 126;
  return -kLimit < number && number < kLimit ? MethodResult(Value::of_integer(number)) : std::nullopt;
}

MethodResult real(double number) {
  return std::abs(number) < 1e36 ? MethodResult({.kind = Kind::real, .real = number}) : std::nullopt;
}

MethodResult product(BigInteger a, BigInteger b) {
  BigInteger result = 0;
  return __builtin_mul_overflow(a, b, &result) ? std::nullopt : integer(result);
}

MethodResult power(BigInteger base, BigInteger exponent) {
  MethodResult result = exponent >= 0 && exponent < 127 ? integer(1) : std::nullopt;
  for (; result && exponent > 0; --exponent) result = product(result->number, base);
  return result;
}

MethodResult integer_operation(BigInteger a, std::string_view name, BigInteger b) {
  if (name == "+") return integer(a + b);
  if (name == "-") return integer(a - b);
  if (name == "*") return product(a, b);
  if (name == "**" || name == "pow") return power(a, b);
  if (name == "&") return integer(a & b);
  if (name == "|") return integer(a | b);
  if (name == "^") return integer(a ^ b);
  if (name == "<<" && power(2, b)) return product(a, power(2, b)->number);
  if (name == ">>" && power(2, b)) return integer(a >> static_cast<int>(b));
  if (name == "to_s" && b >= 2 && b <= 36) return Value::of_string(digits_of(a, static_cast<int>(b)));
  if (name != "/" && name != "%") return std::nullopt;
  if (b == 0) return Value::of_error("it divides by zero");
  const BigInteger quotient = a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
  return integer(name == "/" ? quotient : a - quotient * b);
}

MethodResult real_operation(double a, std::string_view name, double b) {
  if (name == "+") return real(a + b);
  if (name == "-") return real(a - b);
  if (name == "*") return real(a * b);
  if (name == "/") return real(a / b);
  if (name == "**") return real(std::pow(a, b));
  if (name == "<") return Value::of_boolean(a < b);
  if (name == "<=") return Value::of_boolean(a <= b);
  if (name == ">") return Value::of_boolean(a > b);
  if (name == ">=") return Value::of_boolean(a >= b);
  return std::nullopt;
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

MethodResult leading_integer(std::string_view text, BigInteger base) {
  text = trim(text);
  if (base < 2 || base > 36 || text.size() > 24 || text.find_first_of("_xX+-") != std::string_view::npos)
    return std::nullopt;
  BigInteger number = 0;
  for (size_t i = 0; i < text.size() && digit_value(text[i]) < base; ++i)
    number = number * base + digit_value(text[i]);
  return integer(number);
}

MethodResult split_string(const MethodCall& call, std::string_view separator) {
  const std::string_view text = call.self.text;
  const bool on_blanks = separator == " ";
  Value parts = call.heap.make(Kind::array, {});
  Values& items = parts.collection->items;
  for (size_t at = 0; at < text.size();) {
    const size_t end =
        std::min(text.size(), separator.empty() ? skip_while(text, at + 1, is_continuation_byte)
                              : on_blanks       ? text.find_first_of(" \t\r\n", at)
                                                : text.find(separator, at));
    if (end > at || !on_blanks)
      call.heap.push(*parts.collection, Value::of_string(std::string(text.substr(at, end - at))));
    at = end + separator.size();
  }
  while (!items.empty() && items.back().text.empty()) items.pop_back();
  return parts;
}

std::string repeated(std::string_view text, size_t length) {
  std::string result;
  while (result.size() < length) result += text;
  return result.substr(0, length);
}

MethodResult format_one(std::string_view flags, size_t width, std::optional<size_t> precision, char type,
                        const Value& value) {
  std::string text;
  const size_t radix = std::string_view("diuxXob").find(type);
  if (radix != std::string_view::npos && value.is_number()) {
    const BigInteger number = value.number + static_cast<BigInteger>(value.real);
    if (number < 0 && (radix > 2 || precision)) return std::nullopt;
    text = digits_of(number, radix < 3 ? 10 : radix < 5 ? 16 : type == 'o' ? 8 : 2);
    if (type == 'X') text = to_upper(text);
    text.insert(0, std::max(text.size(), precision.value_or(0)) - text.size(), '0');
  } else if (type == 'f' && value.is_number()) {
    text = fmt::format("{:.{}f}", real_of(value), precision.value_or(6));
  } else if (type == 's' && value.to_text() && !precision) {
    text = *value.to_text();
  } else if (type == 'c' && value.is(Kind::integer) && value.number >= 0 && value.number < 0xD800) {
    text = utf8_of(static_cast<uint32_t>(value.number));
  } else {
    return std::nullopt;
  }
  const size_t missing = width - std::min(width, count_characters(text));
  if (flags.find('-') != std::string_view::npos) return Value::of_string(text + std::string(missing, ' '));
  const bool has_zeros = !flags.empty() && type != 's' && type != 'c' && (type == 'f' || !precision);
  return Value::of_string(
      text.insert(has_zeros && text.starts_with('-') ? 1 : 0, missing, has_zeros ? '0' : ' '));
}

}  // namespace

MethodResult format_values(std::string_view pattern, const Values& values) {
  std::string text;
  size_t used = 0;
  for (size_t at = 0; at < pattern.size(); ++at) {
    const bool is_plain = pattern[at] != '%' || pattern.substr(at).starts_with("%%");
    if (pattern[at] == '%') ++at;
    if (is_plain) {
      text += pattern[at];
      continue;
    }
    const auto take_count = [&] {
      size_t count = 0;
      for (; at < pattern.size() && is_digit(pattern[at]); ++at)
        count = std::min(count * 10 + pattern[at] - '0', kMaxStringBytes);
      return count;
    };
    const size_t flags =
        std::exchange(at, skip_while(pattern, at, [](char c) { return c == '0' || c == '-'; }));
    const size_t flags_end = at, width = take_count();
    std::optional<size_t> precision;
    if (pattern.substr(at).starts_with('.')) {
      ++at;
      precision = take_count();
    }
    if (at == pattern.size() || used == values.size()) return std::nullopt;
    const MethodResult part =
        format_one(pattern.substr(flags, flags_end - flags), width, precision, pattern[at], values[used++]);
    if (!part) return std::nullopt;
    text += part->text;
    if (text.size() > kMaxStringBytes) throw LimitExceeded();
  }
  return Value::of_string(text);
}

MethodResult number_method(const MethodCall& call) {
  const Value& self = call.self;
  const std::string_view name = call.name;
  if (call.arguments.size() == 1 && call.arguments[0].is_number()) {
    const Value& other = call.arguments[0];
    const bool compares = name == "<" || name == "<=" || name == ">" || name == ">=";
    if (!self.is(Kind::integer) || !other.is(Kind::integer))
      return real_operation(real_of(self), name, real_of(other));
    return compares ? real_operation(static_cast<double>(self.number - other.number), name, 0)
                    : integer_operation(self.number, name, other.number);
  }
  if (!call.arguments.empty()) return std::nullopt;
  if (name == "to_f") return real(real_of(self));
  if (name == "-@") return self.is(Kind::real) ? real(-self.real) : integer(-self.number);
  if (name == "to_i" || name == "floor" || name == "ceil" || name == "round") {
    const double x = self.real;
    const double whole = name == "to_i"    ? std::trunc(x)
                         : name == "floor" ? std::floor(x)
                         : name == "ceil"  ? std::ceil(x)
                                           : std::round(x);
    return integer(self.number + static_cast<BigInteger>(whole));
  }
  if (!self.is(Kind::integer)) return std::nullopt;
  if (name == "even?" || name == "odd?")
    return Value::of_boolean((self.number % 2 == 0) == (name == "even?"));
  if (name == "zero?") return Value::of_boolean(self.number == 0);
  if (name == "succ" || name == "pred") return integer(self.number + (name == "succ" ? 1 : -1));
  if (name != "chr" || self.number < 0 || self.number > 0xFF) return std::nullopt;
  // JRuby hands a high byte of a binary string to Java as the character of that number.
  return Value::of_string(utf8_of(static_cast<uint32_t>(self.number)));
}

MethodResult string_method(const MethodCall& call) {
  const std::string& text = call.self.text;
  const std::string_view name = call.name;
  const Value *count = call.argument(0, Kind::integer), *other = call.argument(0, Kind::string);
  const Value* second = call.argument(1, Kind::string);
  const bool is_bare = call.arguments.empty();
  if (name == "+" && other != nullptr) return Value::of_string(text + other->text);
  if (name == "+" && !is_bare)
    return Value::of_error(fmt::format("it adds {} to a string", call.arguments[0].type_name()));
  if (name == "%" && !is_bare)
    return format_values(
        text, call.arguments[0].is(Kind::array) ? call.arguments[0].collection->items : call.arguments);
  if (name == "to_sym") return Value{.kind = Kind::symbol, .text = text};
  if (name == "to_i" || name == "hex")
    return leading_integer(text, count != nullptr ? count->number : name == "hex" ? 16 : 10);
  if (name == "size" || name == "length") return integer(count_characters(text));
  if (name == "empty?") return Value::of_boolean(text.empty());
  if (name == "strip") return Value::of_string(std::string(trim(text)));
  if (name == "chars") return split_string(call, "");
  if (name == "split" && is_bare) return split_string(call, " ");
  if (other != nullptr) {
    call.heap.charge(text.size() * other->text.size() / 64);
    if (name == "split" && call.arguments.size() == 1) return split_string(call, other->text);
    if (name == "include?") return Value::of_boolean(text.find(other->text) != std::string::npos);
    if (name == "start_with?" && second == nullptr) return Value::of_boolean(text.starts_with(other->text));
    if (name == "end_with?" && second == nullptr) return Value::of_boolean(text.ends_with(other->text));
    if (name == "gsub" && second != nullptr && !other->text.empty() &&
        second->text.find('\\') == std::string::npos) {
      call.heap.charge(text.size() * second->text.size() / 8);
      return Value::of_string(replace_all(text, other->text, second->text));
    }
  }
  if (count != nullptr && count->number >= 0 && (name == "*" || name == "rjust" || name == "ljust")) {
    const size_t wanted = static_cast<size_t>(std::min<BigInteger>(count->number, kMaxStringBytes + 1));
    const size_t length =
        name == "*" ? wanted * text.size() : wanted - std::min(wanted, count_characters(text));
    if (length > kMaxStringBytes) throw LimitExceeded();
    if (name == "*") return Value::of_string(repeated(text, length));
    if (second != nullptr && (second->text.empty() || !is_ascii(second->text))) return std::nullopt;
    const std::string padding = repeated(second != nullptr ? second->text : " ", length);
    return Value::of_string(name == "rjust" ? padding + text : text + padding);
  }
  if (!is_ascii(text)) return std::nullopt;
  if (name == "upcase") return Value::of_string(to_upper(text));
  if (name == "downcase") return Value::of_string(to_lower(text));
  if (name == "reverse") return Value::of_string({text.rbegin(), text.rend()});
  if (name == "ord" && !text.empty()) return integer(text[0]);
  if (const auto slice = name == "[]" ? slice_of(call, text.size()) : std::nullopt)
    return Value::of_string(text.substr(slice->first, slice->second));
  return std::nullopt;
}

}  // namespace hbplan::ruby
