#include <cmath>

#include "base/expect.h"
#include "read/ruby/methods.h"
#include "read/ruby/scanner.h"

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;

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

MethodResult bit_operation(BigInteger a, std::string_view name, BigInteger b) {
  if (name == "&") return integer(a & b);
  if (name == "|") return integer(a | b);
  if (name == "^") return integer(a ^ b);
  if (name == "<<" && power(2, b)) return product(a, power(2, b)->number);
  if (name == ">>" && power(2, b)) return integer(a >> static_cast<int>(b));
  return std::nullopt;
}

MethodResult integer_operation(BigInteger a, std::string_view name, BigInteger b) {
  if (name == "+") return integer(a + b);
  if (name == "-") return integer(a - b);
  if (name == "*") return product(a, b);
  if (name == "**" || name == "pow") return power(a, b);
  if (name == "to_s" && b >= 2 && b <= 36) return Value::of_string(digits_of(a, static_cast<int>(b)));
  if (name != "/" && name != "%") return bit_operation(a, name, b);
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

MethodResult binary_operation(const Value& self, std::string_view name, const Value& other) {
  if (!self.is(Kind::integer) || !other.is(Kind::integer))
    return real_operation(self.as_real(), name, other.as_real());
  const bool compares = name == "<" || name == "<=" || name == ">" || name == ">=";
  return compares ? real_operation(static_cast<double>(self.number - other.number), name, 0)
                  : integer_operation(self.number, name, other.number);
}

MethodResult conversion(const Value& self, std::string_view name) {
  // An integer has 0 in `real`, and a real has 0 in `number`.
  const auto whole = [&](double rounded) { return integer(self.number + static_cast<BigInteger>(rounded)); };
  if (name == "to_f") return real(self.as_real());
  if (name == "-@") return self.is(Kind::real) ? real(-self.real) : integer(-self.number);
  if (name == "to_i") return whole(std::trunc(self.real));
  if (name == "floor") return whole(std::floor(self.real));
  if (name == "ceil") return whole(std::ceil(self.real));
  if (name == "round") return whole(std::round(self.real));
  return std::nullopt;
}

MethodResult integer_property(BigInteger number, std::string_view name) {
  if (name == "even?") return Value::of_boolean(number % 2 == 0);
  if (name == "odd?") return Value::of_boolean(number % 2 != 0);
  if (name == "zero?") return Value::of_boolean(number == 0);
  if (name == "succ") return integer(number + 1);
  if (name == "pred") return integer(number - 1);
  if (name != "chr" || number < 0 || number > 0xFF) return std::nullopt;
  // JRuby hands a high byte of a binary string to Java as the character of that number.
  return Value::of_string(utf8_of(static_cast<uint32_t>(number)));
}

}  // namespace

std::string digits_of(BigInteger number, int base) {
  expect(base >= 2 && base <= 36);
  std::string digits;
  for (BigInteger rest = number < 0 ? -number : number; digits.empty() || rest > 0; rest /= base)
    digits.insert(digits.begin(), "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base]);
  return number < 0 ? "-" + digits : digits;
}

MethodResult number_method(const MethodCall& call) {
  expect(call.self.is_number());
  if (call.arguments.size() == 1 && call.arguments[0].is_number())
    return binary_operation(call.self, call.name, call.arguments[0]);
  if (!call.arguments.empty()) return std::nullopt;
  if (MethodResult result = conversion(call.self, call.name)) return result;
  return call.self.is(Kind::integer) ? integer_property(call.self.number, call.name) : std::nullopt;
}

}  // namespace hbplan::ruby
