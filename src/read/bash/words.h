// Expands the words and heredocs of a shell script. A variable from outside takes its default, or is unknown.
#pragma once

#include <functional>
#include <optional>

#include "read/bash/syntax.h"
#include "read/bash/variables.h"

namespace hbplan::bash {

class Words {
 public:
  enum class Quoting { none, double_quotes, heredoc };
  // Is given the code of a `$(...)`, and returns its output if that is known.
  using Substitute = std::function<std::optional<std::string>(const Snippet&)>;

  Words(Budget& budget, Substitute substitute) : budget_(budget), substitute_(std::move(substitute)) {}

  // These throw LimitExceeded.
  Snippet expand(const Snippet& code, Place word, Quoting quoting = Quoting::none);
  // As the list of a `for` or an array: arrays and braces are opened, and what is not quoted is split at
  // blanks.
  std::vector<Snippet> expand_list(const Snippet& code, Place word);
  // The same for a command's words from `first` on.
  std::vector<Snippet> expand_all(const Program& program, size_t command, size_t first);
  std::optional<int64_t> arithmetic(const Snippet& code, Place inside);

  // These change variables, and are in bash_assignments.cpp.
  // Carries out the command's leading words such as `A=x`, `A+=(x y)`, `A[i]=x` or `declare -A A`, and
  // returns how many there are.
  size_t run_assignments(const Program& program, size_t index);
  // Does to the variables what `let`, `read`, `shift` and the like do; nothing for another command.
  void run_builtin(std::string_view command, const std::vector<Snippet>& arguments);

  Variables variables;

 private:
  std::optional<std::string> key_of(std::string_view name, const Snippet& code, Place subscript);
  std::optional<std::vector<Snippet>> whole_array(std::string_view reference);
  std::optional<Snippet> parameter(const Snippet& code, Place inside);
  std::optional<Snippet> apply_operator(std::string_view name, std::optional<Snippet> value,
                                        const Snippet& code, Place suffix, Place whole);
  size_t expand_dollar(const Snippet& code, Place rest, Snippet& into);
  bool assign(const Snippet& code, Place word);
  void assign_array(std::string_view name, const Snippet& list, bool appends);

  Budget& budget_;
  Substitute substitute_;
  size_t depth_ = 0;
};

}  // namespace hbplan::bash
