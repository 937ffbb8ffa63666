#include "codegen/python/dialect.h"

#include <algorithm>

#include "codegen/words.h"

namespace hbplan {

bool PythonDialect::is_identifier(std::string_view name) const {
  // Linters refuse the last three, which look like digits.
  constexpr std::string_view kKeywords =
      "False None True and as assert async await break class continue def del elif else except finally for "
      "from global if import in is lambda nonlocal not or pass raise return try while with yield l I O";
  return is_plain_name(name, kKeywords);
}

Code PythonDialect::variable_style(std::string_view text) const {
  return is_identifier(text) ? Code(text) : starting_with_letter(underscored(text));
}

std::vector<std::string_view> PythonDialect::reserved_names() const {
  return split(
      "row_key bool bytes datetime hashlib list max min mmh3 object random re str timezone tuple xxhash",
      ' ');
}

bool PythonDialect::has_literal(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

Code PythonDialect::string(std::string_view text) const {
  if (!has_literal(text)) return decode_utf8(bytes(text));
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

Code PythonDialect::type(CodeType type) const {
  switch (type) {
    case CodeType::boolean: return "bool";
    case CodeType::number: return "int";
    case CodeType::bytes:
    case CodeType::get: return "bytes";
    case CodeType::list_of_bytes:
    case CodeType::list_of_gets: return "list[bytes]";
    case CodeType::split_key: return "tuple[bytes, ...] | None";
    case CodeType::list_of_scans: break;
  }
  return "list[Scan]";
}

// A caller passes a whole record, as in `row_key(**record)`. So fields keep the spec's names, and `**_fields`
// takes those that are outside the key or whose names are not identifiers.
Dialect::RowKeyHead PythonDialect::row_key_head(const Fields& fields) const {
  RowKeyHead head{{"row_key",
                   {"The row key of a record. Fields outside the key are ignored."},
                   {},
                   type(CodeType::bytes)}};
  std::vector<Parameter>& parameters = head.function.parameters;
  for (const Field& field : fields) {
    const bool is_parameter = is_identifier(field.name);
    if (is_parameter) parameters.push_back({parameter_type(field), field.name});
    head.arguments.push_back(is_parameter ? field.name : fmt::format("_fields[{}]", string(field.name)));
  }
  parameters.push_back({parameters.size() < fields.size() ? "Any" : "object", "**_fields", true});
  return head;
}

Code PythonDialect::parameter_type(const Field& field) const {
  switch (field.type) {
    case FieldType::time: return "Time";
    case FieldType::integer: return "int | str";
    case FieldType::string:
    case FieldType::floating: break;
  }
  return "str";
}

// A time is a datetime, or a value in the field's `format`.
Code PythonDialect::ticks_of(const Field& field, const Code& time) const {
  switch (field.time_format) {
    case TimeFormat::epoch_us: return call("micros", {time});
    case TimeFormat::epoch_s: return call("from_seconds", {time});
    case TimeFormat::automatic:
    case TimeFormat::epoch_ms:
    case TimeFormat::iso8601: return call("millis", {time});
    case TimeFormat::pattern: break;
  }
  const TimePattern& pattern = field.time_pattern.value();
  return is_readable(pattern) ? call("from_pattern", {time, string(strptime_pattern(pattern))})
                              : call("from_datetime", {time});
}

Code PythonDialect::value_of(const Field& field, const Code& argument) const {
  switch (field.type) {
    case FieldType::time: return ticks_of(field, argument);
    case FieldType::integer: return call("long", {argument});
    case FieldType::string:
    case FieldType::floating: break;
  }
  return argument;
}

// Python's % is Java's Math.floorMod.
Code PythonDialect::bucket_of(const Code& hash, int32_t buckets, JavaSign sign) const {
  switch (sign) {
    case JavaSign::remainder: return call("remainder", {hash, number(buckets)});
    case JavaSign::abs: return call("remainder", {call("java_abs", {hash}), number(buckets)});
    case JavaSign::mask: return fmt::format("({} & 0x7FFFFFFF) % {}", hash, buckets);
    case JavaSign::floor_mod: return fmt::format("{} % {}", hash, buckets);
    case JavaSign::as_unsigned: break;
  }
  return fmt::format("({} & 0xFFFFFFFF) % {}", hash, buckets);
}

}  // namespace hbplan
