// A time pattern in the notations that the Java client uses.
#pragma once

#include <string>

#include "key/times.h"

namespace hbplan {

// For DateTimeFormatter.
std::string java_pattern(const TimePattern& pattern);

// For the template's `readDate`: the unit's letter for each digit, and `_` for each other byte. "yyyy-MM"
// gives "yyyy_MM". The pattern must keep order, and is_readable() must hold.
std::string digit_layout(const TimePattern& pattern);

}  // namespace hbplan
