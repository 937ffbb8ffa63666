// Applies safe fixes to the files that they point into.
#pragma once

#include "base/finding.h"

namespace hbplan {

inline bool has_safe_fix(const Finding& finding) {
  return finding.fix && finding.fix->risk == Fix::Risk::none;
}

// Only the edited bytes change. A fix that overlaps an earlier one waits for the next round. Returns the
// number of edits made.
size_t apply_safe_fixes(const Findings& findings);

}  // namespace hbplan
