#include "codegen/java/dialect.h"

namespace hbplan {

bool JavaDialect::is_identifier(std::string_view name) const {
  constexpr std::string_view kKeywords =
      "abstract assert boolean break byte case catch char class const continue default do double else enum "
      "extends false final finally float for goto if implements import instanceof int interface long native "
      "new null package private protected public return short static strictfp super switch synchronized "
      "this throw throws transient true try void volatile while yield";
  return is_plain_name(name, kKeywords);
}

Code JavaDialect::variable_style(std::string_view text) const {
  const Code name = starting_with_letter(camel_case(text));
  return to_lower(name.substr(0, 1)) + name.substr(1);
}

std::vector<std::string_view> JavaDialect::reserved_names() const {
  return split("rowKey clone equals finalize getClass hashCode notify notifyAll toString wait", ' ');
}

Code JavaDialect::number(int64_t value) const {
  return std::to_string(value) + (value == static_cast<int32_t>(value) ? "" : "L");
}

Code JavaDialect::bytes(ByteView value) const {
  if (value.empty()) return "new byte[0]";
  const std::string escaped = to_string_binary(value, "\"");
  return escaped == value ? call("text", {string(value)})
                          : fmt::format("Bytes.toBytesBinary({})", string(escaped));
}

Code JavaDialect::type(CodeType type) const {
  switch (type) {
    case CodeType::boolean: return "boolean";
    case CodeType::number: return "long";
    case CodeType::bytes: return "byte[]";
    case CodeType::list_of_bytes: return "List<byte[]>";
    case CodeType::split_key: return "byte[][]";
    case CodeType::get: return "Get";
    case CodeType::list_of_gets: return "List<Get>";
    case CodeType::list_of_scans: break;
  }
  return "List<Scan>";
}

Dialect::RowKeyHead JavaDialect::row_key_head(const Fields& fields) const {
  RowKeyHead head{{"rowKey", {"The row key of a record."}, {}, type(CodeType::bytes)}};
  Scope names;
  for (const Field& field : fields) {
    head.arguments.push_back(new_name(field.name, names));
    head.function.parameters.push_back({parameter_type(field), head.arguments.back()});
  }
  return head;
}

Code JavaDialect::parameter_type(const Field& field) const {
  switch (field.type) {
    case FieldType::time: return "Instant";
    case FieldType::integer: return "long";
    case FieldType::string:
    case FieldType::floating: break;
  }
  return "String";
}

Code JavaDialect::value_of(const Field& field, const Code& argument) const {
  if (field.type != FieldType::time) return argument;
  return ticks_per_ms(field) > 1 ? call("micros", {argument}) : argument + ".toEpochMilli()";
}

Code JavaDialect::is_empty(const NumberRange& range) const {
  const Code crossed = fmt::format("{} > {}", range.first, range.last);
  // Where `to` is Long.MIN_VALUE, `to - 1` overflows, and the ends do not cross.
  return range.is_time ? crossed : fmt::format("{} || {} >= {}", crossed, range.from, range.to);
}

Code JavaDialect::bucket_of(const Code& hash, int32_t buckets, JavaSign sign) const {
  switch (sign) {
    case JavaSign::remainder: return fmt::format("{} % {}", hash, buckets);
    case JavaSign::abs: return fmt::format("Math.abs({}) % {}", hash, buckets);
    case JavaSign::mask: return fmt::format("({} & 0x7FFFFFFF) % {}", hash, buckets);
    case JavaSign::floor_mod: return fmt::format("Math.floorMod({}, {})", hash, buckets);
    case JavaSign::as_unsigned: break;
  }
  return fmt::format("Integer.remainderUnsigned({}, {})", hash, buckets);
}

}  // namespace hbplan
