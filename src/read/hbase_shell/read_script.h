// Reads the tables out of HBase shell scripts, `describe` output, transcripts, shell scripts and Markdown.
// Nothing is run. docs/scripts.md has the forms and the limits.
#pragma once

#include "base/finding.h"
#include "spec/table.h"

namespace hbplan {

struct ScriptReading {
  std::vector<Table> tables;  // Those that exist once it has run, in the order that they were made.
  Findings findings;  // What the shell or HBase refuses, ignores or mangles, and what was not understood.
};

// Throws Error only for a file in UTF-16, and for a program's source that holds no statement of the shell.
ScriptReading read_script(const Source& source, HBaseVersion version);

// Whether the text holds a statement or `describe` output. It parses nothing, so it is quick.
bool mentions_tables(std::string_view text);

}  // namespace hbplan
