// The arguments of the shell's commands are Ruby values.
#pragma once

#include "read/ruby/value.h"

namespace hbplan::hbase_shell {

using ruby::Collection;
using ruby::Heap;
using ruby::Value;
using ruby::Values;

}  // namespace hbplan::hbase_shell
