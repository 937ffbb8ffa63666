// Kernel#format and String#%.
#include <algorithm>
#include <utility>

#include "read/ruby/methods.h"
#include "read/ruby/scanner.h"

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;

// The value as text, before it is padded to a width.
std::optional<std::string> unpadded(std::optional<size_t> precision, char type, const Value& value) {
  const size_t radix = std::string_view("diuxXob").find(type);
  if (radix != std::string_view::npos && value.is_number()) {
    constexpr int kBases[]{10, 10, 10, 16, 16, 8, 2};
    const BigInteger number = value.number + static_cast<BigInteger>(value.real);
    if (number < 0 && (kBases[radix] != 10 || precision)) return std::nullopt;
    std::string text = digits_of(number, kBases[radix]);
    if (type == 'X') text = to_upper(text);
    return text.insert(0, std::max(text.size(), precision.value_or(0)) - text.size(), '0');
  }
  if (type == 'f' && value.is_number()) return fmt::format("{:.{}f}", value.as_real(), precision.value_or(6));
  if (type == 's' && !precision) return value.to_text();
  if (type == 'c' && value.is(Kind::integer) && value.number >= 0 && value.number < 0xD800)
    return utf8_of(static_cast<uint32_t>(value.number));
  return std::nullopt;
}

MethodResult format_one(std::string_view flags, size_t width, std::optional<size_t> precision, char type,
                        const Value& value) {
  std::optional<std::string> text = unpadded(precision, type, value);
  if (!text) return std::nullopt;
  const size_t missing = width - std::min(width, count_characters(*text));
  if (flags.find('-') != std::string_view::npos) return Value::of_string(*text + std::string(missing, ' '));
  const bool has_zeros = !flags.empty() && type != 's' && type != 'c' && (type == 'f' || !precision);
  return Value::of_string(
      text->insert(has_zeros && text->starts_with('-') ? 1 : 0, missing, has_zeros ? '0' : ' '));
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

}  // namespace hbplan::ruby
