// Decimal digits, with any minus sign before the zeros that pad them: -42 in six bytes is "-00042".
#pragma once

#include <algorithm>

#include "base/units.h"
#include "key/codecs/codec.h"
#include "key/decimal.h"

namespace hbplan {

class DecimalText final : public NumberCodec {
 public:
  [[nodiscard]] Traits traits() const override { return {0, INT64_MIN, INT64_MAX, false}; }

  // Pads to kDecimalSlot bytes at most.
  void encode(std::span<const int64_t> numbers, size_t pad, Arena& arena, ByteView* out) const override {
    char* const slots = arena.allocate(numbers.size() * kDecimalSlot);
    pad = std::min(pad, kDecimalSlot);
    for (size_t i = 0; i < numbers.size(); ++i)
      out[i] = write_decimal(numbers[i], pad, slots + i * kDecimalSlot);
  }

  [[nodiscard]] std::optional<int64_t> decode(ByteView bytes, size_t width) const override {
    Bytes digits(bytes);
    digits.resize(width, '0');
    return parse_integer(digits);
  }

  [[nodiscard]] Spellings spell(WideInt low, WideInt high, size_t pad) const override {
    Spellings spellings;
    add_text_numbers(low, high, 10, pad, spellings);
    return spellings;
  }
};

}  // namespace hbplan
