// Reads what `describe` prints, in the form of 1.x to 3.x.
#pragma once

#include "read/ruby/value.h"

namespace hbplan {

// The arguments of a `create` that would make the table: its name, its options and each family. What
// `describe` shows of every table is left out where it is the default. Throws SyntaxFault.
Values parse_describe(const Snippet& snippet, Heap& heap);

}  // namespace hbplan
