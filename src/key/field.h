// A field of a record: its type, and what the spec says of its values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "base/source.h"
#include "key/times.h"

namespace hbplan {

enum class FieldType { string, integer, time, floating };
template <>
inline const std::vector<std::string_view> kNames<FieldType>{"string", "int", "time", "float"};

// How a sample spells a time. `automatic` takes a number as epoch_ms and anything else as iso8601.
enum class TimeFormat { automatic, epoch_ms, epoch_s, epoch_us, iso8601, pattern };
template <>
inline const std::vector<std::string_view> kNames<TimeFormat>{"auto", "epoch_ms", "epoch_s", "epoch_us",
                                                              "iso8601"};

// The characters of a string. The last three also promise that values are random.
enum class Alphabet { text, digits, lower, upper, letters, alphanumeric, hex, upper_hex, uuid };
template <>
inline const std::vector<std::string_view> kNames<Alphabet>{
    "text", "digits", "lower", "upper", "letters", "alphanumeric", "hex", "upper_hex", "uuid"};

struct Field {
  std::string name;
  FieldType type = FieldType::string;
  Span span;

  TimeFormat time_format = TimeFormat::automatic;
  std::optional<TimePattern> time_pattern;

  // Claims about the values. The rules reason from them; a sample is not held to them.
  std::optional<int64_t> min, max;                // Of an int, or of a time in milliseconds.
  std::optional<int64_t> min_length, max_length;  // In bytes, the prefix included.
  Alphabet alphabet = Alphabet::text;             // Of what follows the prefix.
  std::string prefix;
  std::vector<std::string> values;  // All of them, where they can be listed.
  std::optional<int64_t> distinct;
  std::optional<bool> increasing;

  [[nodiscard]] bool is_number() const { return type == FieldType::integer || type == FieldType::time; }
  // Whether new records have higher values. A time does unless the spec says otherwise.
  [[nodiscard]] bool rises() const { return increasing.value_or(type == FieldType::time); }
  // How many values there can be, where the spec tells.
  [[nodiscard]] std::optional<double> cardinality() const;
  // The least and the greatest length of the field's text, where they are known.
  [[nodiscard]] size_t shortest_text() const;
  [[nodiscard]] std::optional<size_t> longest_text() const;
  // For estimates: halfway between the two, or a usual length.
  [[nodiscard]] size_t typical_text() const;
};

using Fields = std::vector<Field>;
// A position in Fields.
using FieldId = size_t;

std::optional<FieldId> find_field(const Fields& fields, std::string_view name);
std::vector<std::string_view> field_names(const Fields& fields);
// "user_id, ts"
std::string join_names(const std::vector<FieldId>& ids, const Fields& fields);

}  // namespace hbplan
