// A time pattern in the notations of Java's and Python's libraries.
#pragma once

#include <optional>
#include <string>

#include "key/times.h"

namespace hbplan {

// For DateTimeFormatter.
std::string java_pattern(const TimePattern& pattern);
// For the Java template's `readDate`: the unit's letter for each digit, and `_` for each other byte. The
// pattern must keep order, and name each unit once.
std::string digit_layout(const TimePattern& pattern);
// For str.format, over the names that the template's `_date` gives.
std::string python_format(const TimePattern& pattern);
// For strptime; null where that would read another time than TimePattern::parse.
std::optional<std::string> strptime_pattern(const TimePattern& pattern);

}  // namespace hbplan
