// The rules, as the files in rules/ define them.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/finding.h"

namespace hbplan {

struct Rule {
  std::string id;
  Severity severity = Severity::error;
  bool refused = false;  // HBase creates no table.
  std::string summary;
  std::string reason;
  std::string cure;
  std::map<std::string, double, std::less<>> thresholds;

  // What the examples are: a spec to lint, a spec to replay on a generated workload, or a shell script.
  enum class Language { spec, replay, shell } language = Language::spec;
  std::string failing;
  std::string passing;
};

class RuleBook {
 public:
  static const RuleBook& built_in();

  [[nodiscard]] const std::map<std::string, Rule, std::less<>>& all() const { return rules_; }
  // Both must exist.
  [[nodiscard]] const Rule& operator[](std::string_view id) const;
  [[nodiscard]] double threshold(std::string_view id, std::string_view name) const;

  // Gives each finding its rule's severity, and its cure if it has none, and puts the worst first.
  void complete(Findings& findings) const;

 private:
  std::map<std::string, Rule, std::less<>> rules_;
};

}  // namespace hbplan
