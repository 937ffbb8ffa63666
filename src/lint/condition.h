// A condition on facts, as built-in and house rules write it. docs/ci.md describes the notation.
#pragma once

#include <map>
#include <memory>

#include "lint/facts.h"
#include "spec/yaml_value.h"

namespace hbplan {

using Thresholds = std::map<std::string, double, std::less<>>;

class Condition {
 public:
  Condition() = default;
  // Faults are reported through `value`. An operand `$name` is one of `thresholds`, or another fact.
  Condition(const YamlValue& value, const Thresholds& thresholds);

  // What decided the outcome.
  struct Evidence {
    std::vector<std::string> unmet;  // "ttl is FOREVER, and must be at most 90 days"
    Span span;                       // Of the first fact that the input spells out.
  };

  // Null where the facts do not tell.
  [[nodiscard]] std::optional<bool> holds(const Subject& subject, const Thresholds& thresholds) const;
  // Collects evidence from the tests that came out as `outcome`.
  void explain(const Subject& subject, const Thresholds& thresholds, bool outcome, Evidence& evidence) const;

  [[nodiscard]] bool is_empty() const { return tests_.empty() && choices_.empty(); }
  [[nodiscard]] bool is_about_families() const;

 private:
  enum class Operator { is, is_not, at_least, at_most, above, below, matches, set };
  struct Operand {
    FactValue value;
    std::string threshold;
    std::optional<Fact> fact;
    std::function<bool(const std::string&)> pattern;
  };
  struct Test {
    Fact fact;
    Operator op;
    std::vector<Operand> operands;
  };

  void add_test(const Fact& fact, Operator op, const YamlValue& value, const Thresholds& thresholds);
  static std::optional<FactValue> resolve(const Operand& operand, const Subject& subject,
                                          const Thresholds& thresholds);
  static std::optional<bool> passes(const Test& test, const Subject& subject, const Thresholds& thresholds);

  std::vector<Test> tests_;         // All must hold,
  std::vector<Condition> choices_;  // and one of these, if there are any.
};

// Reports a name that is no fact.
std::optional<Fact> read_fact(std::string_view name, const YamlValue& where);

}  // namespace hbplan
