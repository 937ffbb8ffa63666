// Reads what `describe` prints, in the form of 1.x to 3.x.
#pragma once

#include "read/hbase_shell/values.h"

namespace hbplan::hbase_shell {

// The arguments of a `create` that would make the table: its name, its options and each family. What
// `describe` shows of every table is left out where it is the default. Throws ruby::SyntaxFault.
Values parse_describe(const Snippet& snippet, Heap& heap);

}  // namespace hbplan::hbase_shell
