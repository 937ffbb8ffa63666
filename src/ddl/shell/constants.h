// The bare words that the HBase shell defines.
#pragma once

#include "spec/attributes.h"

namespace hbplan {

bool is_shell_constant(std::string_view name, HBaseVersion version);

// Those that `create` reads in the hash of a family or of a table.
std::vector<std::string_view> shell_keys(Level level, HBaseVersion version);

}  // namespace hbplan
