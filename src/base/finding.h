// What every check, parser and reader reports. Findings are data; only report/ formats them.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "base/source.h"

namespace hbplan {

enum class Severity { note, warning, error };

// Text to put in place of a span.
struct Edit {
  Span span;
  std::string replacement;
};

struct Fix {
  std::vector<Edit> edits;
  // A fix that changes key bytes, deletes data or moves a split is only ever shown.
  enum class Risk { none, changes_key_bytes, deletes_data, moves_split } risk = Risk::none;
};

struct Finding {
  std::string rule;                // The name of a file in rules/; empty for a fault of the run itself.
  Span span;                       // Where to look.
  std::string message;             // The consequence, in one line.
  std::string label;               // A few words under the caret.
  std::vector<std::string> proof;  // Real keys, measured shares, arithmetic.
  std::string help;                // How to fix it. Left empty, the rule's own is used.
  std::optional<Fix> fix;
  std::string table;
  Severity severity = Severity::error;  // The lint engine sets it from the rule.
};

using Findings = std::vector<Finding>;

// The command cannot run. Holds at least one finding.
class Error : public std::exception {
 public:
  explicit Error(Findings findings) : findings_(std::move(findings)) {}
  explicit Error(Finding finding) : findings_{std::move(finding)} {}
  Error(std::string message, std::string help)
      : Error(Finding{.message = std::move(message), .help = std::move(help)}) {}

  [[nodiscard]] const char* what() const noexcept override { return findings_.front().message.c_str(); }
  [[nodiscard]] const Findings& findings() const { return findings_; }

 private:
  Findings findings_;
};

}  // namespace hbplan
