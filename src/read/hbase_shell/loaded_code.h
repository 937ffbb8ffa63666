// Calls that run code from outside the script, which may hold any statement.
#pragma once

#include "read/hbase_shell/values.h"
#include "read/ruby/interpreter.h"

namespace hbplan::hbase_shell {

// `load`, `eval`, `require` of what is not a library of Ruby or HBase, and the like. In notes `source` and
// `eval` are likelier to be Bash, and do not count.
bool runs_unseen_code(const ruby::ShellCommand& command, bool is_in_notes);

}  // namespace hbplan::hbase_shell
