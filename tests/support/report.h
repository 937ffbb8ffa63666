// The real command's JSON, for tests. It keeps nlohmann's slow header in one file.
#pragma once

#include <string>
#include <vector>

#include "support/sandbox.h"

namespace hbplan::testing {

class Report {
 public:
  // Runs the command with --format json, and requires that it could run.
  Report(const Sandbox& box, const std::string& command);

  // By JSON pointer, such as "/skew/total".
  [[nodiscard]] double number(const std::string& pointer) const;
  [[nodiscard]] std::string text(const std::string& pointer) const;
  // One member of each item of an array, joined by blanks.
  [[nodiscard]] std::string each(const std::string& pointer, const std::string& member) const;

  [[nodiscard]] std::string rules() const { return each("/findings", "rule"); }
  [[nodiscard]] bool finds(const std::string& rule) const { return !finding(rule).empty(); }
  // The message, proof and help of a rule's first finding; empty if it has none.
  [[nodiscard]] std::string finding(const std::string& rule) const;

  Outcome outcome;
};

}  // namespace hbplan::testing
