// The values of the little Ruby that scripts use, and the limits on making them.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "read/text/budget.h"
#include "read/text/snippet.h"

namespace hbplan::ruby {

using BigInteger = __int128_t;

inline constexpr size_t kMaxElements = 100'000;
inline constexpr size_t kMaxStringBytes = 1 << 20;

struct Collection;

struct Value {
  enum class Kind {
    nil,
    boolean,  // In `number`.
    integer,
    real,
    string,
    symbol,
    array,
    hash,
    range,      // Its items are the two ends; `number` is 1 if the last is left out.
    table,      // What `create` and `get_table` give. `text` is its name.
    path,       // A class, a package or a member of one, in `text`.
    unknown,    // Not evaluated. `place` is the cause, and `text` shows what is known, as in "log_$1".
    undefined,  // Ruby raises a NameError for the name in `text`.
    error,      // Ruby raises another error, described by `text`.
  };

  Kind kind = Kind::nil;
  BigInteger number = 0;
  double real = 0;
  std::string text;
  Collection* collection = nullptr;  // Shared, as in Ruby.
  Place place;

  static Value of_boolean(bool flag) { return {.kind = Kind::boolean, .number = flag}; }
  static Value of_integer(BigInteger number) { return {.kind = Kind::integer, .number = number}; }
  static Value of_string(std::string text) { return {.kind = Kind::string, .text = std::move(text)}; }
  static Value of_error(std::string text) { return {.kind = Kind::error, .text = std::move(text)}; }

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_number() const { return is(Kind::integer) || is(Kind::real); }
  [[nodiscard]] double as_real() const { return is(Kind::real) ? real : static_cast<double>(number); }
  [[nodiscard]] bool is_known() const { return kind < Kind::path; }
  [[nodiscard]] bool raises() const { return kind >= Kind::undefined; }
  [[nodiscard]] bool is_truthy() const { return is(Kind::boolean) ? number != 0 : !is(Kind::nil); }
  // Collections are equal only to themselves.
  [[nodiscard]] bool equals(const Value& other) const;
  // Ruby's to_s; nothing for a collection or a value that is not known.
  [[nodiscard]] std::optional<std::string> to_text() const;
  // "a string", "a number" and so on.
  [[nodiscard]] std::string_view type_name() const;
};

using Values = std::vector<Value>;

struct Collection {
  Values items;                     // For a hash: key, value, key, value.
  Values repeated_keys;             // Those of a hash literal that a later one replaced.
  std::optional<Place> changed_at;  // Something that was not evaluated may have changed it.
  std::optional<Place> used_at;     // The statement that took the keys out of this hash.

  [[nodiscard]] Value* find(const Value& key);
};

// Owns the collections of one script, and charges the work of making them to its budget.
class Heap : public Budget {
 public:
  // These throw LimitExceeded.
  void charge_for(const Value& value);
  Value make(Value::Kind kind, Values items);
  void push(Collection& collection, Value item);
  void store(Collection& hash, const Value& key, Value value);
  // With nested arrays opened.
  Values flatten(const Values& items, size_t depth = 0);

 private:
  std::deque<Collection> collections_;
};

}  // namespace hbplan::ruby
