// All that a client's file holds, before a language lays it out with its template.
#pragma once

#include "base/template.h"
#include "codegen/dialect.h"
#include "spec/table.h"

namespace hbplan {

// A field that the client reads back from a row key.
struct ParsedField {
  const Field* field;
  Code name;
  Code value;  // From the split key, which the template calls `parts`.
};

struct ClientCode {
  std::vector<std::string> notes;   // The paragraphs of the file's comment.
  std::vector<Function> functions;  // The row key's, then those of each query.

  std::vector<std::string> part_patterns;  // A regular expression for each part of the key.
  std::vector<ParsedField> parsed;         // Empty if no field can be read back.
  std::string parse_note;
};

// The table must have a row key.
ClientCode compose_client(const Table& table, const Dialect& dialect);

// Renders the dialect's template. A section {{#uses.NAME}} appears only if the code uses NAME, so that the
// file has no helper or import that it does not need.
std::string render_client(const Dialect& dialect, const View& view);

}  // namespace hbplan
