// Records, held column by column so that each step is one tight loop.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "key/arena.h"
#include "key/field.h"

namespace hbplan {

struct Column {
  // The field's text: a string's bytes, an int's digits or a time's epoch milliseconds. Empty if missing.
  // Every view has kReadAhead readable bytes after it.
  std::vector<std::string_view> text;
  std::vector<int64_t> number;        // Ints and times; 0 where the text is empty.
  std::vector<int64_t> microseconds;  // Only for epoch_us, whose last three digits `number` drops.
};

// A record that cannot be read, or that has no key.
struct BadValue {
  size_t record;
  std::optional<FieldId> field;
  std::string message;
  std::string help;
};
using BadValues = std::vector<BadValue>;

// `positions` must be in order.
template <typename T>
void erase_at(std::vector<T>& values, std::span<const size_t> positions) {
  size_t kept = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (!positions.empty() && positions.front() == i) {
      positions = positions.subspan(1);
    } else {
      values[kept++] = values[i];
    }
  }
  values.resize(kept);
}

struct Records {
  size_t size = 0;
  std::vector<Column> columns;  // By FieldId. The column of a field that nobody needs may stay empty.
  Arena arena;

  void clear(size_t field_count);
  // Adds a record, copying the values as a sample would spell them, one for each field. Call read_values()
  // last.
  void append(std::span<const std::string_view> values);
  // Drops the records named, which must be in order.
  void erase(std::span<const size_t> records);
};

// Empty, NA, NULL, \N and the like.
bool is_missing(std::string_view text);

// Infinity as Java and Spark write it, or inf as Python and R do, with any sign.
bool is_infinite(std::string_view text);

// Turns one column from the sample's spelling into the field's text and numbers. An int, time or float
// that is missing becomes empty text, or is bad if it is `required`.
void read_values(const Fields& fields, FieldId id, bool required, Records& records, BadValues& bad);

}  // namespace hbplan
