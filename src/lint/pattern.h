// A rule that needs no C++: conditions on facts, and what to say when they are met.
#pragma once

#include "lint/condition.h"

namespace hbplan {

class Pattern {
 public:
  // From `when`, `unless`, `require`, `message`, `label`, `proof` and `once_per_table`.
  Pattern(YamlSection& section, const Thresholds& thresholds);

  [[nodiscard]] bool is_empty() const { return when_.is_empty() && require_.is_empty(); }

  // Finds each family, or the table, for which `when` is known to hold, `unless` is not, and `require` is
  // known to fail. With no message of its own a finding has the rule's summary.
  void run(Subject subject, const Thresholds& thresholds, const std::string& id, const std::string& summary,
           Findings& findings) const;

 private:
  // Text with facts in braces.
  class Template {
   public:
    explicit Template(const YamlValue& value);
    // Empty if a fact is unknown.
    [[nodiscard]] std::string fill(const Subject& subject) const;
    [[nodiscard]] bool is_about_families() const;

   private:
    std::vector<std::pair<std::string, std::optional<Fact>>> pieces_;
  };

  [[nodiscard]] bool matches(const Subject& subject, const Thresholds& thresholds) const;
  [[nodiscard]] Finding describe(const Subject& subject, const Thresholds& thresholds) const;

  Condition when_, unless_, require_;
  Template message_, label_, proof_;
  bool once_per_table_;
  bool is_about_families_;
};

}  // namespace hbplan
