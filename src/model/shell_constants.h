// The bare words that the HBase shell defines.
#pragma once

#include "spec/attributes.h"

namespace hbplan {

bool is_shell_constant(std::string_view name, HBaseVersion version);

// An attribute that the shell ignored until 1.2.7 and 1.3.2, though the Java API had it.
bool is_late_shell_key(std::string_view name);

// Those that `create` reads in the hash of a family or of a table.
std::vector<std::string_view> shell_keys(Level level, HBaseVersion version);

}  // namespace hbplan
