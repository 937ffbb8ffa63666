#include "read/ruby/value.h"

#include <algorithm>

#include "base/expect.h"
#include "base/text.h"

namespace hbplan::ruby {

bool Value::equals(const Value& other) const {
  if (is_number() && other.is_number())
    return number + real == other.number + other.real && (kind != other.kind || number == other.number);
  return kind == other.kind && number == other.number && text == other.text && collection == other.collection;
}

std::optional<std::string> Value::to_text() const {
  switch (kind) {
    case Kind::nil:
    case Kind::string:
    case Kind::symbol: return text;
    case Kind::boolean: return number != 0 ? "true" : "false";
    case Kind::integer: return fmt::format("{}", number);
    case Kind::real: {
      const std::string digits = fmt::format("{}", real);
      if (digits.find_first_of("en") != std::string::npos) return std::nullopt;
      return digits.find('.') == std::string::npos ? digits + ".0" : digits;
    }
    default: return std::nullopt;
  }
}

std::string_view Value::type_name() const {
  switch (kind) {
    case Kind::nil: return "nil";
    case Kind::boolean: return "a boolean";
    case Kind::integer:
    case Kind::real: return "a number";
    case Kind::string: return "a string";
    case Kind::symbol: return "a symbol";
    case Kind::array: return "an array";
    case Kind::hash: return "a hash";
    case Kind::range: return "a range";
    default: return "an object";
  }
}

Value* Collection::find(const Value& key) {
  for (size_t i = 0; i < items.size(); i += 2) {
    if (items[i].equals(key)) return &items[i + 1];
  }
  return nullptr;
}

// Storing a value costs steps in proportion to its size, so that the limit on steps also limits memory.
void Heap::charge_for(const Value& value) { charge(10 + value.text.size() / 8); }

Value Heap::make(Value::Kind kind, Values items) {
  charge(20);
  for (const Value& item : items) charge_for(item);
  return {.kind = kind, .collection = &collections_.emplace_back(Collection{std::move(items)})};
}

void Heap::push(Collection& collection, Value item) {
  charge_for(item);
  collection.items.push_back(std::move(item));
}

void Heap::store(Collection& hash, const Value& key, Value value) {
  expect(hash.items.size() % 2 == 0);
  charge(hash.items.size() / 2);
  if (Value* old = key.is_known() ? hash.find(key) : nullptr) {
    *old = std::move(value);
  } else {
    push(hash, key);
    push(hash, std::move(value));
  }
}

Values Heap::flatten(const Values& items, size_t depth) {
  if (depth > kMaxNesting) throw LimitExceeded();
  Values flat;
  for (const Value& item : items) {
    charge_for(item);
    if (!item.is(Value::Kind::array)) {
      flat.push_back(item);
    } else if (item.collection->changed_at) {
      flat.push_back({.kind = Value::Kind::unknown, .place = *item.collection->changed_at});
    } else {
      for (Value& inner : flatten(item.collection->items, depth + 1)) flat.push_back(std::move(inner));
    }
  }
  return flat;
}

}  // namespace hbplan::ruby
