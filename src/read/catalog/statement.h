// One statement of a script, in any language: how it runs, what was found in it, and whether it is refused.
#pragma once

#include "base/finding.h"
#include "read/text/budget.h"
#include "read/text/snippet.h"
#include "spec/attributes.h"

namespace hbplan {

struct Statement {
  const Source& source;
  HBaseVersion version;
  Budget& budget;
  std::string_view runner;  // What runs the script, as messages name it: "the shell".
  Place whole;
  bool is_conditional = false;  // It may not run.
  bool is_rescued = false;      // The script expects that it may fail.
  Findings findings;
  bool is_refused = false;

  [[nodiscard]] Span span(Place place) const { return {source, place.begin, place.end - place.begin}; }
  Finding& report(std::string rule, Place place, const std::string& message, const std::string& help = "");
  // Reports an error that stops the statement, which then has no effect.
  Finding& refuse(std::string rule, Place place, const std::string& reason, const std::string& help = "");
};

// The text as Java sees it: with U+FFFD for each byte that is not UTF-8.
std::string java_text(const std::string& text);

}  // namespace hbplan
