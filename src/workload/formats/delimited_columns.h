// The columns of delimited text that no spec describes yet.
#pragma once

#include <string_view>

#include "workload/sample_columns.h"

namespace hbplan {

// `text` is the start of the file.
SampleColumns delimited_columns(std::string_view text);

}  // namespace hbplan
