// A finding for people: the consequence, the place, the proof, the fix.
#pragma once

#include "report/page.h"

namespace hbplan {

// Each is followed by a blank line. A rule that repeats is shown once, with a list of its other places.
void write_findings(const Findings& findings, Page& page);

// "events.yaml:12:3".
std::string name_place(const Span& span);

// Whether the finding points at a line that is not empty.
bool has_excerpt(const Finding& finding);
// That line, and carets under it.
void write_excerpt(const Finding& finding, Page& page);

// "2 errors, 1 warning", or "no findings".
std::string count_findings(const Findings& findings);

}  // namespace hbplan
