// Sets of bytes, and patterns of them: what a part can look like, with no record to go by.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "key/bytes.h"
#include "key/field.h"

namespace hbplan {

using ByteSet = std::bitset<256>;

ByteSet set_of(ByteView bytes);
ByteSet bytes_between(size_t first, size_t last);
// Free text is taken to hold no control character below a tab.
ByteSet set_of(Alphabet alphabet);

// The bytes possible at one place, as pairs of first and last: "09af" is the hex digits.
using ByteRanges = std::string;
using BytePattern = std::vector<ByteRanges>;

ByteSet set_of_ranges(const ByteRanges& ranges);
ByteRanges ranges_of(Alphabet alphabet);
BytePattern pattern_of(ByteView bytes);

// One way in which a part can be spelled, and how often it is, relative to the others.
struct Spelling {
  BytePattern pattern;
  double weight;
};
using Spellings = std::vector<Spelling>;

using WideInt = __int128_t;

// Each adds the numbers from `low` to `high`, with a weight of 1 for each number: as printf would write them,
// zero-padded to `pad`; or in two's complement, most significant byte first.
void add_text_numbers(WideInt low, WideInt high, int base, size_t pad, Spellings& out);
void add_binary_numbers(WideInt low, WideInt high, size_t width, Spellings& out);

}  // namespace hbplan
