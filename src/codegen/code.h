// The pieces of generated code that the shared logic hands to a language.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace hbplan {

// Source text in the client's language.
using Code = std::string;

// The identifiers that are in use in one scope.
using Scope = std::set<Code>;

struct Parameter {
  Code type, name;
  bool positional = false;  // A language that has keyword arguments takes the other parameters that way.
};

struct Function {
  Code name;
  std::vector<std::string> notes;  // The paragraphs of its comment, as plain text.
  std::vector<Parameter> parameters;
  Code result;
  std::vector<Code> body;  // Statements without their end mark. One may span several lines.
};

}  // namespace hbplan
