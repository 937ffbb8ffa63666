// Everything that the shared logic asks a client language to spell. Each language implements all of it, in
// a folder of its own.
//
// The shared logic writes only what all the languages spell alike: `f(a, b)`, `a[1]`, `return a`, and the
// operators `-`, `*` and `<` on numbers. Longer routines are "helpers": functions in the language's template.
//
// Generated code holds a field's "value" as a string, as a 64-bit number, or for a time as a number of
// "ticks" since 1970. A tick is a microsecond for a field with `format: epoch_us`, and else a millisecond.
#pragma once

#include <string_view>

#include "codegen/code.h"
#include "key/row_key.h"

namespace hbplan {

// Lines are broken at this length, which leaves out their indentation.
inline constexpr size_t kCodeLineLength = 80;

enum class CodeType { boolean, number, bytes, list_of_bytes, split_key, get, list_of_gets, list_of_scans };

// The numbers that a query's range holds.
struct NumberRange {
  Code from, to;     // As the caller gave them. `to` is not included.
  Code first, last;  // Both included. `last` is at most `to - 1`.
  bool is_time;
};

class Dialect {
 public:
  // The start of the function that builds a row key, and how its body reaches each field.
  struct RowKeyHead {
    Function function;
    std::vector<Code> arguments;
  };

  virtual ~Dialect() = default;

  // The resource that holds the language's template.
  [[nodiscard]] virtual std::string_view template_path() const = 0;

  // Names.

  [[nodiscard]] virtual bool is_identifier(std::string_view name) const = 0;
  // A name for any text, in the language's style for a variable. It starts with a letter, but may be a
  // keyword.
  [[nodiscard]] virtual Code variable_style(std::string_view text) const = 0;
  // What the template calls a helper. The shared logic names helpers in snake case: "read_date".
  [[nodiscard]] virtual Code helper_style(std::string_view name) const = 0;
  // Names that a query's function must not take, besides those that the template calls.
  [[nodiscard]] virtual std::vector<std::string_view> reserved_names() const = 0;

  // Literals and types.

  [[nodiscard]] virtual Code number(int64_t value) const = 0;
  [[nodiscard]] virtual Code string(std::string_view text) const = 0;
  [[nodiscard]] virtual Code bytes(ByteView value) const = 0;
  [[nodiscard]] virtual Code null() const = 0;
  [[nodiscard]] virtual Code type(CodeType type) const = 0;

  // Fields.

  [[nodiscard]] virtual RowKeyHead row_key_head(const Fields& fields) const = 0;
  [[nodiscard]] virtual Code parameter_type(const Field& field) const = 0;
  // The value in an argument of that type.
  [[nodiscard]] virtual Code value_of(const Field& field, const Code& argument) const = 0;
  [[nodiscard]] virtual Code equal(const Field& field, const Code& a, const Code& b) const = 0;

  // Numbers.

  [[nodiscard]] virtual Code floor_divide(const Code& number, int divisor) const = 0;
  // For a number that is known to be a multiple of the divisor.
  [[nodiscard]] virtual Code exact_divide(const Code& number, int divisor) const = 0;
  // Makes a difference such as `a - b` overflow as a signed 64-bit number does.
  [[nodiscard]] virtual Code overflowing(const Code& difference) const = 0;
  // The same, in a form that can be multiplied or divided.
  [[nodiscard]] virtual Code overflowing_operand(const Code& difference) const = 0;
  [[nodiscard]] virtual Code greater_of(const Code& a, const Code& b) const = 0;
  [[nodiscard]] virtual Code lesser_of(const Code& a, const Code& b) const = 0;
  [[nodiscard]] virtual Code is_empty(const NumberRange& range) const = 0;
  // The bucket for a signed 32-bit hash.
  [[nodiscard]] virtual Code bucket_of(const Code& hash, int32_t buckets, JavaSign sign) const = 0;

  // Dates, between milliseconds and the bytes of their text.

  [[nodiscard]] virtual Code write_date(const Code& milliseconds, const TimePattern& pattern) const = 0;
  // The pattern must keep order, and is_readable() must hold.
  [[nodiscard]] virtual Code read_date(const Code& bytes, const TimePattern& pattern) const = 0;

  // Bytes.

  [[nodiscard]] virtual Code first_bytes(const Code& bytes, size_t count) const = 0;
  [[nodiscard]] virtual Code concatenate(const Code& a, const Code& b) const = 0;
  [[nodiscard]] virtual Code decode_utf8(const Code& bytes) const = 0;
  // `a >= b`, in the order of row keys.
  [[nodiscard]] virtual Code sorts_at_or_after(const Code& a, const Code& b) const = 0;

  // Conditions, functions and lists.

  [[nodiscard]] virtual Code is_not_null(const Code& value) const = 0;
  // Two conditions or more, one a line.
  [[nodiscard]] virtual Code all_of(const std::vector<Code>& conditions) const = 0;
  [[nodiscard]] virtual Code choose(const Code& condition, const Code& then, const Code& otherwise) const = 0;
  [[nodiscard]] virtual Code lambda(const Code& parameter, const Code& result) const = 0;
  [[nodiscard]] virtual Code list_of(const Code& item) const = 0;
  // The list of `result` for each `item` of `list`.
  [[nodiscard]] virtual Code map(const Code& list, const Code& item, const Code& result) const = 0;

  // Statements.

  [[nodiscard]] virtual Code declare(CodeType type, const Code& name, const Code& value) const = 0;
  [[nodiscard]] virtual Code return_empty_list_if(const Code& condition) const = 0;
  // `before(arguments)`, with one argument a line.
  [[nodiscard]] virtual Code call_on_lines(const Code& before, const std::vector<Code>& arguments) const = 0;

  // HBase's client.

  [[nodiscard]] virtual Code get(const Code& key) const = 0;
  [[nodiscard]] virtual Code gets(const Code& keys) const = 0;
  [[nodiscard]] virtual Code with_limit(const Code& scan, int64_t rows) const = 0;
  // False where with_limit() only sets how many rows are fetched at a time, and the caller must stop.
  [[nodiscard]] virtual bool limit_stops_scan() const = 0;

  // What follows from the above.

  // The name of a helper, which the template must define.
  [[nodiscard]] Code helper(std::string_view name) const;
  [[nodiscard]] Code call(std::string_view helper_name, const std::vector<Code>& arguments) const;
  // `before(arguments)`: on one line if it fits, and else with one argument a line.
  [[nodiscard]] Code long_call(const Code& before, const std::vector<Code>& arguments) const;
  // An identifier for any text, which is new to `scope`. Adds it to `scope`.
  [[nodiscard]] Code new_name(std::string_view text, Scope& scope) const;
};

inline int64_t ticks_per_ms(const Field& field) {
  return field.time_format == TimeFormat::epoch_us ? 1000 : 1;
}

// Whether the date library of every language reads the pattern's text as TimePattern::parse does. That takes
// a year of four digits, no unit twice, at most six digits of a second, and `h` and `a` both or neither.
bool is_readable(const TimePattern& pattern);

}  // namespace hbplan
