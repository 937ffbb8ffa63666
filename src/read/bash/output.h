// What a few commands of a shell script print, given their expanded arguments.
#pragma once

#include <optional>

#include "read/text/budget.h"
#include "read/text/snippet.h"

namespace hbplan::bash {

// Of all the loops of a script together. A longer loop is followed once, and a longer list is unknown.
inline constexpr size_t kMostRounds = 5000;

Snippet echo_output(const std::vector<Snippet>& arguments);

// These give null for arguments whose result is not worked out, and throw LimitExceeded.
std::optional<Snippet> printf_output(const std::vector<Snippet>& arguments, Budget& budget);
std::optional<Snippet> seq_output(const std::vector<Snippet>& arguments, Budget& budget);

// The words that `t{a,b}_{01..12}` stands for, when it has no quotes or variables.
std::optional<std::vector<std::string>> expand_braces(std::string_view word, Budget& budget);

// As `echo -e` and `printf` read backslashes.
Snippet decode_backslashes(const Snippet& text);

}  // namespace hbplan::bash
