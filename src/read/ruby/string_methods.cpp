#include <algorithm>

#include "base/expect.h"
#include "read/ruby/methods.h"
#include "read/ruby/scanner.h"

namespace hbplan::ruby {
namespace {

using Kind = Value::Kind;

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

MethodResult leading_integer(std::string_view text, BigInteger base) {
  text = trim(text);
  if (base < 2 || base > 36 || text.size() > 24 || text.find_first_of("_xX+-") != std::string_view::npos)
    return std::nullopt;
  BigInteger number = 0;  // 24 digits of base 36 stay below 2^126.
  for (size_t i = 0; i < text.size() && digit_value(text[i]) < base; ++i)
    number = number * base + digit_value(text[i]);
  return Value::of_integer(number);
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

// `+`, `%`, and the methods that give a value of another class.
MethodResult combine_or_convert(const MethodCall& call) {
  const std::string& text = call.self.text;
  const std::string_view name = call.name;
  const Value* first = call.arguments.empty() ? nullptr : &call.arguments[0];
  if (name == "+" && first != nullptr) {
    return first->is(Kind::string)
               ? Value::of_string(text + first->text)
               : Value::of_error(fmt::format("it adds {} to a string", first->type_name()));
  }
  if (name == "%" && first != nullptr)
    return format_values(text, first->is(Kind::array) ? first->collection->items : call.arguments);
  if (name == "to_sym") return Value{.kind = Kind::symbol, .text = text};
  if (name == "to_i" || name == "hex") {
    const Value* base = call.argument(0, Kind::integer);
    return leading_integer(text, base != nullptr ? base->number : name == "hex" ? 16 : 10);
  }
  if (name == "chars") return split_string(call, "");
  if (name == "split" && first == nullptr) return split_string(call, " ");
  return std::nullopt;
}

// The methods that look for their first argument in the string.
MethodResult search_string(const MethodCall& call) {
  const Value *part = call.argument(0, Kind::string), *second = call.argument(1, Kind::string);
  if (part == nullptr) return std::nullopt;
  const std::string& text = call.self.text;
  const std::string_view name = call.name;
  call.heap.charge(text.size() * part->text.size() / 64);
  if (name == "split" && call.arguments.size() == 1) return split_string(call, part->text);
  if (name == "include?") return Value::of_boolean(text.find(part->text) != std::string::npos);
  if (name == "start_with?" && second == nullptr) return Value::of_boolean(text.starts_with(part->text));
  if (name == "end_with?" && second == nullptr) return Value::of_boolean(text.ends_with(part->text));
  if (name != "gsub" || second == nullptr || part->text.empty() ||
      second->text.find('\\') != std::string::npos)
    return std::nullopt;
  call.heap.charge(text.size() * second->text.size() / 8);
  return Value::of_string(replace_all(text, part->text, second->text));
}

// `*`, `rjust` and `ljust`.
MethodResult lengthen(const MethodCall& call) {
  const Value *count = call.argument(0, Kind::integer), *filler = call.argument(1, Kind::string);
  const std::string& text = call.self.text;
  const std::string_view name = call.name;
  if (count == nullptr || count->number < 0 || (name != "*" && name != "rjust" && name != "ljust"))
    return std::nullopt;
  const auto wanted = static_cast<size_t>(std::min<BigInteger>(count->number, kMaxStringBytes + 1));
  const size_t length =
      name == "*" ? wanted * text.size() : wanted - std::min(wanted, count_characters(text));
  if (length > kMaxStringBytes) throw LimitExceeded();
  if (name == "*") return Value::of_string(repeated(text, length));
  if (filler != nullptr && (filler->text.empty() || !is_ascii(filler->text))) return std::nullopt;
  const std::string padding = repeated(filler != nullptr ? filler->text : " ", length);
  return Value::of_string(name == "rjust" ? padding + text : text + padding);
}

// The methods that are modelled only where each byte is one character.
MethodResult ascii_method(const MethodCall& call) {
  const std::string& text = call.self.text;
  const std::string_view name = call.name;
  if (!is_ascii(text)) return std::nullopt;
  if (name == "upcase") return Value::of_string(to_upper(text));
  if (name == "downcase") return Value::of_string(to_lower(text));
  if (name == "reverse") return Value::of_string({text.rbegin(), text.rend()});
  if (name == "ord" && !text.empty()) return Value::of_integer(text[0]);
  if (const auto slice = name == "[]" ? slice_of(call, text.size()) : std::nullopt)
    return Value::of_string(text.substr(slice->first, slice->second));
  return std::nullopt;
}

}  // namespace

MethodResult string_method(const MethodCall& call) {
  expect(call.self.is(Kind::string));
  const std::string& text = call.self.text;
  if (call.name == "size" || call.name == "length") return Value::of_integer(count_characters(text));
  if (call.name == "empty?") return Value::of_boolean(text.empty());
  if (call.name == "strip") return Value::of_string(std::string(trim(text)));
  for (const auto group : {combine_or_convert, search_string, lengthen, ascii_method}) {
    if (MethodResult result = group(call)) return result;
  }
  return std::nullopt;
}

}  // namespace hbplan::ruby
