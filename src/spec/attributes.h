// HBase's table and family attributes. Each is defined once, in attributes.cpp.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace hbplan {

struct HBaseVersion {
  int major = 2;
  int minor = 6;

  auto operator<=>(const HBaseVersion&) const = default;
};

// The TTL that means never.
inline constexpr int64_t kForever = 2147483647;

enum class Level { family, table };

enum class ValueType {
  boolean,
  int32,
  int64,
  ttl,           // Seconds, in an int.
  size,          // Bytes.
  choice,        // The shell takes it in any letter case.
  exact_choice,  // The shell takes it in upper case only.
  text,
};

struct AttributeDefinition {
  struct Choice {
    std::string_view name;
    int since = 1, until = 3;  // Major versions.
  };

  std::string_view name;
  Level level;
  ValueType type;
  std::string_view default_value;  // Empty for none.
  std::string_view java_call;      // On the 2.x builder, with {} for the value; empty to use setValue.
  std::vector<Choice> choices;
  int since = 1, until = 3;

  [[nodiscard]] bool exists_in(HBaseVersion version) const {
    return since <= version.major && version.major <= until;
  }
  [[nodiscard]] std::vector<std::string_view> choices_in(HBaseVersion version) const;
};

std::span<const AttributeDefinition> attribute_definitions();
// By the exact, upper-case name; null if the level has none such.
const AttributeDefinition* find_attribute(Level level, std::string_view name);

struct Attribute {
  const AttributeDefinition* definition;
  // Decimal digits for numbers, "true" or "false", or a choice in upper case. It may be one that HBase
  // refuses.
  std::string value;
  Span name_span;
  Span span;
};

// An entry of CONFIGURATION or METADATA.
struct Setting {
  std::string name;
  std::string value;
  Span span;
};

// What was set on one family or table, in the order written. Getters fall back on HBase's default.
class Attributes {
 public:
  explicit Attributes(Level level) : level_(level) {}

  // Replaces an earlier value.
  void set(Attribute attribute);
  void unset(std::string_view name);

  [[nodiscard]] const std::vector<Attribute>& all() const { return set_; }
  [[nodiscard]] const Attribute* find(std::string_view name) const;
  [[nodiscard]] std::string_view text(std::string_view name) const;
  [[nodiscard]] int64_t number(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const { return text(name) == "true"; }
  // Nowhere if it was not set.
  [[nodiscard]] Span span(std::string_view name) const;
  // From METADATA, or else CONFIGURATION; null if in neither.
  [[nodiscard]] const Setting* setting(std::string_view name) const;

  std::vector<Setting> configuration;
  std::vector<Setting> metadata;

 private:
  Level level_;
  std::vector<Attribute> set_;
};

}  // namespace hbplan
