// What a declarative rule can ask about a table or a family: attributes, names and counts.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "plan/planner.h"
#include "plan/query_plan.h"

namespace hbplan {

struct Subject {
  const Table& table;
  const Plan& plan;
  std::span<const QueryPlan> queries;  // One for each of the table's, if it has a row key.
  const Family* family = nullptr;      // Needed by the facts of a family.
};

struct FactValue {
  std::string text;
  std::optional<double> number;
  Span span;
  bool is_set = true;  // False for a default, and for a setting that is absent.
};

struct Fact {
  // A `name` compares exactly and a `word` in any letter case. A `setting` is text that may be a number.
  enum class Type { name, word, setting, number, size, duration, version };

  std::string name;
  Level level;
  Type type;
  std::string_view meaning;                                      // Empty for an attribute.
  std::function<std::optional<FactValue>(const Subject&)> read;  // Null where the input does not tell.
  const AttributeDefinition* attribute = nullptr;

  [[nodiscard]] bool is_text() const { return type == Type::name || type == Type::word; }
  // As a message shows it: "90 days", "64 KiB".
  [[nodiscard]] std::string show(const FactValue& value) const;
};

const std::vector<Fact>& all_facts();

// Also "setting.KEY" and "table_setting.KEY", for any key of CONFIGURATION or METADATA.
std::optional<Fact> find_fact(std::string_view name);

// Versions as numbers that sort as they do.
inline double version_number(HBaseVersion version) { return 100 * version.major + version.minor; }

// The uncompressed size that the table will reach, where the workload tells.
std::optional<double> expected_bytes(const Plan& plan);

// How many regions the table is created with, where that needs no sample.
std::optional<size_t> region_count(const Table& table, const Plan& plan);

}  // namespace hbplan
