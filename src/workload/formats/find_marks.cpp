// Highway compiles this file once for each instruction set, a portable one among them, and picks at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workload/formats/find_marks.cpp"
#include "workload/formats/find_marks.h"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace hbplan::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

MarkCounts find_marks_in(const uint8_t* text, size_t size, uint8_t delimiter, uint8_t quote,
                         uint32_t* positions) {
  const hn::CappedTag<uint8_t, 64> tag;
  uint32_t* out = positions;
  size_t delimiter_count = 0;
  for (uint32_t block = 0; block < size; block += 64) {
    uint64_t delimiters = 0, bits = 0;
    for (size_t lane = 0; lane < 64; lane += hn::Lanes(tag)) {
      const auto bytes = hn::LoadU(tag, text + block + lane);
      const auto ends = hn::Or(hn::Eq(bytes, hn::Set(tag, '\n')), hn::Eq(bytes, hn::Set(tag, '\r')));
      uint64_t some_delimiters = 0, others = 0;
      hn::StoreMaskBits(tag, hn::Eq(bytes, hn::Set(tag, delimiter)),
                        reinterpret_cast<uint8_t*>(&some_delimiters));
      hn::StoreMaskBits(tag, hn::Or(ends, hn::Eq(bytes, hn::Set(tag, quote))),
                        reinterpret_cast<uint8_t*>(&others));
      delimiters |= some_delimiters << lane;
      bits |= (some_delimiters | others) << lane;
    }
    if (size - block < 64) bits &= (uint64_t{1} << (size - block)) - 1;
    delimiter_count += std::popcount(delimiters & bits);

    // Eight at a time whether or not there are so many, which spares a hard-to-predict branch.
    uint32_t* const end = out + std::popcount(bits);
    do {
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) {
        *out++ = block + __builtin_ctzll(bits | uint64_t{1} << 63);
        bits &= bits - 1;
      }
    } while (bits != 0);
    out = end;
  }
  return {static_cast<size_t>(out - positions), delimiter_count};
}

}  // namespace hbplan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hbplan {

HWY_EXPORT(find_marks_in);

MarkCounts find_marks(std::string_view text, char delimiter, bool marks_quotes, uint32_t* positions) {
  return HWY_DYNAMIC_DISPATCH(find_marks_in)(reinterpret_cast<const uint8_t*>(text.data()), text.size(),
                                             delimiter, marks_quotes ? '"' : '\n', positions);
}

}  // namespace hbplan
#endif
