// Finds the statements that a shell script sends to HBase, without running it.
#pragma once

#include "read/text/budget.h"
#include "read/text/snippet.h"

namespace hbplan::bash {

// Heredocs, `echo`, `printf` and any other word that holds statements, in the order that they would run. A
// table that shows in the text but in none of those gives an `unread` passage. `budget` bounds the work.
std::vector<Passage> find_passages(const Snippet& script, Budget& budget);

// Whether a line pipes or redirects text into `hbase shell`.
bool feeds_hbase_shell(std::string_view text);

}  // namespace hbplan::bash
