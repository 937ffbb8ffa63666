// A finding for people: the consequence, the place, the proof, the cure.
#pragma once

#include "report/page.h"

namespace hbplan {

// Each is followed by a blank line. A rule that repeats is shown once, with a list of its other places.
void write_findings(const Findings& findings, Page& page);

// The line that the finding points at, with its carets. It must have a span.
void write_excerpt(const Finding& finding, Page& page);

// "2 errors, 1 warning", or "no findings".
std::string count_findings(const Findings& findings);

}  // namespace hbplan
