// How Java spells each operation. The code must compile on Java 8.
#pragma once

#include "base/java_literal.h"
#include "codegen/dialect.h"
#include "codegen/java/date_pattern.h"
#include "codegen/words.h"
#include "spec/table.h"

namespace hbplan {

class JavaDialect final : public Dialect {
 public:
  explicit JavaDialect(HBaseVersion client) : has_scan_bounds_(client >= HBaseVersion{1, 4}) {}

  // Whether the client has `withStartRow`, `withStopRow` and `setLimit`, which came in HBase 1.4.
  [[nodiscard]] bool has_scan_bounds() const { return has_scan_bounds_; }

  std::string_view template_path() const override { return "src/codegen/java/client.mustache"; }

  bool is_identifier(std::string_view name) const override;
  Code variable_style(std::string_view text) const override;
  Code helper_style(std::string_view name) const override { return variable_style(name); }
  std::vector<std::string_view> reserved_names() const override;

  Code number(int64_t value) const override;
  Code string(std::string_view text) const override { return java_literal(text); }
  Code bytes(ByteView value) const override;
  Code null() const override { return "null"; }
  Code type(CodeType type) const override;

  RowKeyHead row_key_head(const Fields& fields) const override;
  Code parameter_type(const Field& field) const override;
  Code value_of(const Field& field, const Code& argument) const override;
  Code equal(const Field& field, const Code& a, const Code& b) const override {
    return field.is_number() ? fmt::format("{} == {}", a, b) : fmt::format("{}.equals({})", a, b);
  }

  Code floor_divide(const Code& number, int divisor) const override {
    return fmt::format("Math.floorDiv({}, {})", number, divisor);
  }
  Code exact_divide(const Code& number, int divisor) const override {
    return fmt::format("{} / {}", number, divisor);
  }
  Code overflowing(const Code& difference) const override { return difference; }
  Code overflowing_operand(const Code& difference) const override { return "(" + difference + ")"; }
  Code greater_of(const Code& a, const Code& b) const override {
    return fmt::format("Math.max({}, {})", a, b);
  }
  Code lesser_of(const Code& a, const Code& b) const override {
    return fmt::format("Math.min({}, {})", a, b);
  }
  Code is_empty(const NumberRange& range) const override;
  Code bucket_of(const Code& hash, int32_t buckets, JavaSign sign) const override;

  Code write_date(const Code& milliseconds, const TimePattern& pattern) const override {
    return call("date", {milliseconds, string(java_pattern(pattern))});
  }
  Code read_date(const Code& bytes, const TimePattern& pattern) const override {
    return call("read_date", {bytes, string(digit_layout(pattern))});
  }

  Code first_bytes(const Code& bytes, size_t count) const override {
    return fmt::format("Bytes.head({}, {})", bytes, count);
  }
  Code concatenate(const Code& a, const Code& b) const override {
    return fmt::format("Bytes.add({}, {})", a, b);
  }
  Code decode_utf8(const Code& bytes) const override { return fmt::format("Bytes.toString({})", bytes); }
  Code sorts_at_or_after(const Code& a, const Code& b) const override {
    return fmt::format("Bytes.compareTo({}, {}) >= 0", a, b);
  }

  Code is_not_null(const Code& value) const override { return value + " != null"; }
  Code all_of(const std::vector<Code>& conditions) const override { return join(conditions, "\n    && "); }
  Code choose(const Code& condition, const Code& then, const Code& otherwise) const override {
    return fmt::format("{} ? {} : {}", condition, then, otherwise);
  }
  Code lambda(const Code& parameter, const Code& result) const override {
    return fmt::format("{} -> {}", parameter, result);
  }
  Code list_of(const Code& item) const override { return call("only", {item}); }
  Code map(const Code& list, const Code& item, const Code& result) const override {
    return call("map", {list, lambda(item, result)});
  }

  Code declare(CodeType of, const Code& name, const Code& value) const override {
    return fmt::format("{} {} = {}", type(of), name, value);
  }
  Code return_empty_list_if(const Code& condition) const override {
    return fmt::format("if ({}) return new ArrayList<>()", condition);
  }
  Code call_on_lines(const Code& before, const std::vector<Code>& arguments) const override {
    return fmt::format("{}(\n    {})", before, join(arguments, ",\n    "));
  }

  Code get(const Code& key) const override { return fmt::format("new Get({})", key); }
  Code gets(const Code& keys) const override { return call("map", {keys, "Get::new"}); }
  Code with_limit(const Code& scan, int64_t rows) const override {
    return fmt::format("{}.{}({})", scan, has_scan_bounds_ ? "setLimit" : "setCaching", rows);
  }
  bool limit_stops_scan() const override { return has_scan_bounds_; }

 private:
  bool has_scan_bounds_;
};

}  // namespace hbplan
