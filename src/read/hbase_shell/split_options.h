// Reads SPLITS, SPLITS_FILE, NUMREGIONS and SPLITALGO as the shell's `create` does.
#pragma once

#include "read/hbase_shell/statement.h"
#include "spec/table.h"

namespace hbplan::hbase_shell {

bool is_split_option(std::string_view key);

// Nothing if the hash has none of them. A SPLITS_FILE is looked for beside the script, and then in the
// working directory.
std::optional<Splits> read_split_options(Collection& hash, ShellStatement& statement);

}  // namespace hbplan::hbase_shell
