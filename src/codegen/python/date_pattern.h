// A time pattern in the notations that the Python client uses.
#pragma once

#include <string>

#include "key/times.h"

namespace hbplan {

// For str.format, with the names that the template's `_date` passes to it.
std::string python_format(const TimePattern& pattern);

// For datetime.strptime. is_readable() must hold.
std::string strptime_pattern(const TimePattern& pattern);

}  // namespace hbplan
