// How Python spells each operation. The code must run on Python 3.10, and reads HBase through happybase.
#pragma once

#include "codegen/dialect.h"
#include "codegen/python/date_pattern.h"

namespace hbplan {

class PythonDialect final : public Dialect {
 public:
  // Whether string() gives a literal. For text that is not printable ASCII it gives a call.
  static bool has_literal(std::string_view text);

  std::string_view template_path() const override { return "src/codegen/python/client.mustache"; }

  bool is_identifier(std::string_view name) const override;
  Code variable_style(std::string_view text) const override;
  Code helper_style(std::string_view name) const override { return "_" + Code(name); }
  std::vector<std::string_view> reserved_names() const override;

  Code number(int64_t value) const override { return std::to_string(value); }
  Code string(std::string_view text) const override;
  Code bytes(ByteView value) const override { return fmt::format("b\"{}\"", to_string_binary(value, "\"")); }
  Code null() const override { return "None"; }
  Code type(CodeType type) const override;

  RowKeyHead row_key_head(const Fields& fields) const override;
  Code parameter_type(const Field& field) const override;
  Code value_of(const Field& field, const Code& argument) const override;
  Code equal(const Field&, const Code& a, const Code& b) const override { return a + " == " + b; }

  Code floor_divide(const Code& number, int divisor) const override {
    return fmt::format("{} // {}", number, divisor);
  }
  Code exact_divide(const Code& number, int divisor) const override { return floor_divide(number, divisor); }
  Code overflowing(const Code& difference) const override { return call("wrap", {difference}); }
  Code overflowing_operand(const Code& difference) const override { return overflowing(difference); }
  Code greater_of(const Code& a, const Code& b) const override { return fmt::format("max({}, {})", a, b); }
  Code lesser_of(const Code& a, const Code& b) const override { return fmt::format("min({}, {})", a, b); }
  Code is_empty(const NumberRange& range) const override { return range.first + " > " + range.last; }
  Code bucket_of(const Code& hash, int32_t buckets, JavaSign sign) const override;

  Code write_date(const Code& milliseconds, const TimePattern& pattern) const override {
    return call("date", {milliseconds, string(python_format(pattern))});
  }
  Code read_date(const Code& bytes, const TimePattern& pattern) const override {
    return call("read_date", {bytes, string(strptime_pattern(pattern))});
  }

  Code first_bytes(const Code& bytes, size_t count) const override {
    return fmt::format("{}[:{}]", bytes, count);
  }
  Code concatenate(const Code& a, const Code& b) const override { return a + " + " + b; }
  Code decode_utf8(const Code& bytes) const override { return bytes + ".decode()"; }
  Code sorts_at_or_after(const Code& a, const Code& b) const override { return a + " >= " + b; }

  Code is_not_null(const Code& value) const override { return value + " is not None"; }
  Code all_of(const std::vector<Code>& conditions) const override {
    return fmt::format("(\n    {}\n)", join(conditions, "\n    and "));
  }
  Code choose(const Code& condition, const Code& then, const Code& otherwise) const override {
    return fmt::format("{} if {} else {}", then, condition, otherwise);
  }
  Code lambda(const Code& parameter, const Code& result) const override {
    return fmt::format("lambda {}: {}", parameter, result);
  }
  Code list_of(const Code& item) const override { return "[" + item + "]"; }
  Code map(const Code& list, const Code& item, const Code& result) const override {
    return fmt::format("[{} for {} in {}]", result, item, list);
  }

  Code declare(CodeType, const Code& name, const Code& value) const override { return name + " = " + value; }
  Code return_empty_list_if(const Code& condition) const override {
    return fmt::format("if {}:\n    return []", condition);
  }
  Code call_on_lines(const Code& before, const std::vector<Code>& arguments) const override {
    return fmt::format("{}(\n    {},\n)", before, join(arguments, ",\n    "));
  }

  // happybase takes plain keys for its gets.
  Code get(const Code& key) const override { return key; }
  Code gets(const Code& keys) const override { return keys; }
  Code with_limit(const Code& scan, int64_t rows) const override {
    return call("limit", {scan, number(rows)});
  }
  bool limit_stops_scan() const override { return true; }

 private:
  [[nodiscard]] Code ticks_of(const Field& field, const Code& time) const;
};

}  // namespace hbplan
