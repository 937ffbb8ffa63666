// The places in delimited text where something can happen, found with vector instructions.
#pragma once

#include <cstdint>
#include <string_view>

namespace hbplan {

// Writes the position of every delimiter, quote, CR and LF in order, and returns how many there are.
// Reads up to 63 bytes past the text, and `positions` needs room for text.size() + 64.
size_t find_marks(std::string_view text, char delimiter, uint32_t* positions);

}  // namespace hbplan
