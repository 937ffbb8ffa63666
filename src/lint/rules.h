// The rules, as the files in rules/ define them and a configuration changes them.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"

namespace hbplan {

class Pattern;
class YamlValue;

// An edit of a rule's failing example that takes it just past the point where the rule stops finding
// anything.
struct NearMiss {
  std::string replace;  // Text of the failing example. Every occurrence is replaced.
  std::string passes;   // With this in its place, the rule finds nothing.
  std::string fails;    // Optional: with this, which is as close as it can be, the rule still has a finding.
};

struct Rule {
  std::string id;
  Severity severity = Severity::error;
  bool enabled = true;
  bool refused = false;      // HBase creates no table.
  bool always_on = false;    // What it finds keeps the other rules from running, so nothing silences it.
  bool uses_sample = false;  // A replay may find it where `lint` does not.
  std::string summary;
  std::string reason;
  std::string cure;
  // One named `size` is in bytes, and is written with a unit.
  std::map<std::string, double, std::less<>> thresholds;
  std::shared_ptr<const Pattern> pattern;  // Null for a rule that a check in C++ finds.
  std::string condition;                   // The pattern's conditions as written.

  // What the examples are: a spec to lint, a spec to replay on a generated workload, or a shell script.
  enum class Language { spec, replay, shell } language = Language::spec;
  std::string failing;
  std::string passing;
  std::vector<NearMiss> near_misses;  // Only the tests use them.
};

// A built-in rule's file is parsed when it is first needed. Threads may share a book.
class RuleBook {
 public:
  static const RuleBook& built_in();

  // The `house_rules` and `rules` of a configuration file. Faults are reported through the values.
  void configure(const YamlValue& house_rules, const YamlValue& settings);

  [[nodiscard]] std::vector<std::string_view> ids() const;  // Sorted.
  [[nodiscard]] const Rule* find(std::string_view id) const;
  // What to say of an id that is not among them.
  [[nodiscard]] std::string cure_for_unknown(std::string_view id) const;
  // Both must exist.
  [[nodiscard]] const Rule& operator[](std::string_view id) const;
  [[nodiscard]] double threshold(std::string_view id, std::string_view name) const;
  // Those that have a pattern.
  [[nodiscard]] std::vector<const Rule*> declarative() const;

  // Drops the findings that are switched off or suppressed by a comment. Gives the others their rule's
  // severity unless a check has lowered theirs, and its cure if they have none, and puts the worst first.
  void complete(Findings& findings) const;

 private:
  std::map<std::string, Rule, std::less<>> own_;  // House rules, and changed copies of built-in ones.
};

}  // namespace hbplan
