// What differs between Java and Python in the code that is composed here: names, literals and operators.
// The helpers that this code calls are in the templates.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "codegen/client.h"

namespace hbplan {

using Code = std::string;

struct Parameter {
  Code type, name;
  bool positional = false;  // Python takes the others by keyword.
};

struct Function {
  Code name;
  std::vector<std::string> notes;  // Paragraphs of its comment.
  std::vector<Parameter> parameters;
  Code result;
  std::vector<Code> body;  // Statements, which may span lines.
};

class Dialect {
 public:
  explicit Dialect(Language language) : is_java_(language == Language::java) {}

  [[nodiscard]] bool is_java() const { return is_java_; }

  // Formats the language's own of two spellings. Either may leave arguments out.
  template <typename... Arguments>
  [[nodiscard]] Code either(std::string_view java, std::string_view python,
                            const Arguments&... arguments) const {
    return fmt::format(fmt::runtime(is_java_ ? java : python), arguments...);
  }

  // A call of one of the template's helpers, which are named here in snake case.
  [[nodiscard]] Code call(std::string_view helper, const std::vector<Code>& arguments) const;
  // A statement of the form `before(arguments)`, with an argument a line if it is long.
  [[nodiscard]] Code long_call(const Code& before, const std::vector<Code>& arguments) const;
  [[nodiscard]] Code helper(std::string_view name) const;

  [[nodiscard]] Code number(int64_t value) const;
  [[nodiscard]] Code string(std::string_view text) const;
  [[nodiscard]] Code bytes(ByteView value) const;
  [[nodiscard]] Code type_of(const Field& field) const;

  // An identifier for any text, in the language's style. It is no keyword and not in `taken`, which it joins.
  [[nodiscard]] Code new_name(std::string_view text, std::set<Code>& taken) const;
  [[nodiscard]] bool is_identifier(std::string_view name) const;

  // Paragraphs as lines that can neither end a comment nor start an escape.
  [[nodiscard]] std::vector<std::string> comment_lines(const std::vector<std::string>& paragraphs) const;
  [[nodiscard]] Code write(const Function& function) const;

 private:
  bool is_java_;
};

// "user_actions" as "UserActions", dropping all but ASCII letters and digits.
std::string camel_case(std::string_view text);

}  // namespace hbplan
