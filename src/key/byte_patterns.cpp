#include "key/byte_patterns.h"

#include <algorithm>

namespace hbplan {
namespace {

// Adds patterns for the numbers from `low` to `high`, as `width` digits after
// `before`.
void add_numbers(WideInt low, WideInt high, int base, size_t width, const BytePattern& before,
                 Spellings& out) {
  const auto digits = [&](WideInt first, WideInt last) -> ByteRanges {
    const auto symbol = [&](WideInt d) {
      return static_cast<char>(base == 256 ? d : d < 10 ? '0' + d : 'a' + d - 10);
    };
    if (base == 16 && first < 10 && last >= 10) return {symbol(first), '9', 'a', symbol(last)};
    return {symbol(first), symbol(last)};
  };
  while (low <= high) {
    // The largest aligned block that starts at `low`: fixed digits, one digit range, then free digits.
    WideInt unit = 1;
    size_t free = 0;
    for (; free + 1 < width && low % (unit * base) == 0 && low + unit * base - 1 <= high; ++free)
      unit *= base;
    const WideInt first = low / unit % base;
    const WideInt count = std::min<WideInt>(base - first, (high - low + 1) / unit);
    BytePattern pattern(free, digits(0, base - 1));
    pattern.push_back(digits(first, first + count - 1));
    for (WideInt rest = low / unit / base; pattern.size() < width; rest /= base)
      pattern.push_back(digits(rest % base, rest % base));
    pattern.insert(pattern.end(), before.rbegin(), before.rend());
    std::reverse(pattern.begin(), pattern.end());
    out.push_back({std::move(pattern), static_cast<double>(count * unit)});
    low += count * unit;
  }
}

}  // namespace

ByteSet set_of(ByteView bytes) {
  ByteSet set;
  for (const char byte : bytes) set.set(static_cast<uint8_t>(byte));
  return set;
}

ByteSet bytes_between(size_t first, size_t last) { return ByteSet().set() >> (255 - last + first) << first; }

ByteSet set_of(Alphabet alphabet) {
  if (alphabet == Alphabet::text) return bytes_between('\t', 0xF4);
  return set_of_ranges(ranges_of(alphabet)) | set_of(alphabet == Alphabet::uuid ? "-" : "");
}

ByteSet set_of_ranges(const ByteRanges& ranges) {
  ByteSet set;
  for (size_t i = 0; i < ranges.size(); i += 2)
    set |= bytes_between(static_cast<uint8_t>(ranges[i]), static_cast<uint8_t>(ranges[i + 1]));
  return set;
}

ByteRanges ranges_of(Alphabet alphabet) {
  switch (alphabet) {
    case Alphabet::digits: return "09";
    case Alphabet::lower: return "az";
    case Alphabet::upper: return "AZ";
    case Alphabet::letters: return "AZaz";
    case Alphabet::alphanumeric: return "09AZaz";
    case Alphabet::upper_hex: return "09AF";
    case Alphabet::hex:
    case Alphabet::uuid: return "09af";
    case Alphabet::text: break;
  }
  return " ~\xC2\xF4";  // Printable ASCII, or the first byte of a longer character.
}

BytePattern pattern_of(ByteView bytes) {
  BytePattern pattern;
  for (const char byte : bytes) pattern.push_back({byte, byte});
  return pattern;
}

void add_text_numbers(WideInt low, WideInt high, int base, size_t pad, Spellings& out) {
  const auto by_width = [&](WideInt least, WideInt most, ByteView sign) {
    WideInt from = 0, to = base;
    for (size_t width = 1; from <= most; ++width, from = to, to *= base) {
      const size_t zeros = pad - std::min(pad, width + sign.size());
      add_numbers(std::max(least, from), std::min(most, to - 1), base, width,
                  pattern_of(Bytes(sign) + Bytes(zeros, '0')), out);
    }
  };
  if (low < 0) by_width(std::max<WideInt>(-high, 1), -low, "-");
  if (high >= 0) by_width(std::max<WideInt>(low, 0), high, "");
}

void add_binary_numbers(WideInt low, WideInt high, size_t width, Spellings& out) {
  const WideInt modulus = WideInt{1} << (8 * width);
  add_numbers(low + modulus, std::min<WideInt>(high, -1) + modulus, 256, width, {}, out);
  add_numbers(std::max<WideInt>(low, 0), std::min(high, modulus - 1), 256, width, {}, out);
}

}  // namespace hbplan
