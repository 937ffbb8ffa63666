// Comments that silence a rule: `# hbplan: ignore[rule, ...] reason`, or `ignore-file` for a whole file.
//
// After code, a comment covers its line. Alone, it covers the next line of code and what continues that:
// lines that are indented further, or that follow a comma.
#pragma once

#include "lint/rules.h"

namespace hbplan {

// A comment with no reason silences nothing.
void drop_suppressed(Findings& findings, const RuleBook& rules);

// Adds a finding for each comment that is malformed, or that silences none of `findings`, which must be all
// that `lint` has for the file. Set `is_checked` only if every table in it could be checked.
void check_suppressions(const Source& source, bool is_checked, const RuleBook& rules, Findings& findings);

}  // namespace hbplan
