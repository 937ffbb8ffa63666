// The places in delimited text where something can happen, found with vector instructions.
#pragma once

#include <cstdint>
#include <string_view>

namespace hbplan {

struct MarkCounts {
  size_t marks = 0;
  size_t delimiters = 0;
};

// Writes the position of every delimiter, CR and LF in order, and with `marks_quotes` of every quote.
// Reads up to 63 bytes past the text, and `positions` needs room for text.size() + 64.
MarkCounts find_marks(std::string_view text, char delimiter, bool marks_quotes, uint32_t* positions);

}  // namespace hbplan
