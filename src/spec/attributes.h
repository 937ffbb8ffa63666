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
  [[nodiscard]] std::string text() const;  // "2.6"
};

// The versions that have something. A version such as 2.4 stands for its last release.
struct Availability {
  HBaseVersion since{1, 0};
  HBaseVersion removed_in{4, 0};
  bool skips_2_0 = false;  // It came to 1.x after 2.0 had branched off.

  [[nodiscard]] bool includes(HBaseVersion version) const;
  // "it came with 2.2", for a version that is not included.
  [[nodiscard]] std::string why_not(HBaseVersion version) const;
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

// What an attribute decides. model/change_cost.cpp judges a change of each kind on a table that holds data.
enum class Governs {
  tuning,       // Only speed and the use of memory. Values in the usual range are harmless.
  file_layout,  // How new files are written. Each file records it, so the old ones stay readable.
  codec,
  block_encoding,
  expiry,
  most_versions,
  least_versions,
  deleted_cells,
  version_rules,
  mob,
  mob_files,  // As file_layout, in a family that has MOB.
  encryption,
  peer_replication,
  file_copies,
  storage_policy,
  erasure_coding,
  durability,
  writing,
  compaction,
  policy_class,
  region_replicas,
  access,
};

struct AttributeDefinition {
  struct Choice {
    std::string_view name;
    Availability versions;
  };

  std::string_view name;
  Level level;
  ValueType type;
  Governs governs;                 // A text follows it, so a definition that omits it does not compile.
  std::string_view default_value;  // Empty for none.
  std::string_view java_call;      // On the 2.x builder, with {} for the value; empty to use setValue.
  Availability versions;
  std::vector<Choice> choices;

  [[nodiscard]] bool exists_in(HBaseVersion version) const { return versions.includes(version); }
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

// Something that an `alter` took away.
struct Removal {
  std::string name;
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
  // The attributes, settings and coprocessor classes that a script unset. One that is set again stays listed.
  std::vector<Removal> removed;

 private:
  Level level_;
  std::vector<Attribute> set_;
};

}  // namespace hbplan
