// The methods of Ruby's numbers, strings, ranges, arrays and hashes that scripts use.
#pragma once

#include <functional>

#include "read/ruby/value.h"

namespace hbplan::ruby {

struct MethodCall {
  const Value& self;
  std::string_view name;
  const Values& arguments;
  const std::function<Value(const Value&)>& block;  // May be empty.
  Heap& heap;

  [[nodiscard]] const Value* argument(size_t i, Value::Kind kind) const {
    return i < arguments.size() && arguments[i].is(kind) ? &arguments[i] : nullptr;
  }
};

// Each takes known values only, and gives nothing for a method, or a use of one, that is not modelled.
using MethodResult = std::optional<Value>;
MethodResult number_method(const MethodCall& call);
MethodResult string_method(const MethodCall& call);
// Ranges too, and the methods of numbers and strings that count: times, upto, downto and step.
MethodResult collection_method(const MethodCall& call);

// The items of a range of integers or of strings. Null for another kind of range, or one with too many items.
std::optional<Values> between(const Value& first, const Value& last, bool leaves_last, BigInteger step);

// Integer#to_s, in a base from 2 to 36.
std::string digits_of(BigInteger number, int base);

// Kernel#format.
MethodResult format_values(std::string_view pattern, const Values& values);

// What `[i]`, `[i, n]` or `[i..j]` takes from `size` items: the first index and the count.
std::optional<std::pair<size_t, size_t>> slice_of(const MethodCall& call, size_t size);

}  // namespace hbplan::ruby
