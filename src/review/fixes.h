// Applies safe fixes to the files that they point into.
#pragma once

#include "base/finding.h"
#include "review/lint_files.h"

namespace hbplan {

inline bool has_safe_fix(const Finding& finding) {
  return finding.fix && finding.fix->risk == Fix::Risk::none;
}

struct FixedFile {
  Source before;
  std::string text;
  size_t edits = 0;
};

// Tries the safe fixes in memory. A fix that fails its FixTrial is removed from its finding. Only the edited
// bytes change. A fix that overlaps an earlier one waits for the next round.
std::vector<FixedFile> try_safe_fixes(Findings& findings, const LintOptions& options);

// Passes over a file that has changed since it was read. Returns the number of edits made.
size_t write_fixes(const std::vector<FixedFile>& files);

}  // namespace hbplan
