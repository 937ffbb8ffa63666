// Expands the words and heredocs of a shell script. A variable from outside takes its default, or is unknown.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "ddl/ruby/value.h"

namespace hbplan {

class BashWords {
 public:
  enum class Quoting { none, double_quotes, heredoc };
  // Is given the code of a `$(...)`, and returns its output if that is known.
  using Substitute = std::function<std::optional<std::string>(const Snippet&)>;

  BashWords(Heap& budget, Substitute substitute) : budget_(budget), substitute_(std::move(substitute)) {}

  // These throw LimitExceeded.
  Snippet expand(const Snippet& code, Place word, Quoting quoting = Quoting::none);
  // As the list of a `for` or an array: arrays are opened, and what is not quoted is split at blanks.
  std::vector<Snippet> expand_list(const Snippet& code, Place word);

  // Each holds one value, several for an array, or none if it has been set to something unknown.
  std::map<std::string, std::vector<Snippet>, std::less<>> variables;

 private:
  std::optional<Snippet> parameter(const Snippet& code, Place inside);
  std::optional<std::string> arithmetic(const Snippet& code, Place inside);
  size_t expand_dollar(const Snippet& code, Place rest, Snippet& into);

  Heap& budget_;
  Substitute substitute_;
  size_t depth_ = 0;
};

// As `echo -e` and `printf` read backslashes.
Snippet decode_backslashes(const Snippet& text);

}  // namespace hbplan
