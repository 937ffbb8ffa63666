// Two's complement, most significant byte first, as Bytes.toBytes writes it: 258 in four bytes is 00 00 01
// 02. With the sign bit flipped, negative numbers sort before the others: 1 in eight bytes is 80 00 00 00 00
// 00 00 01.
#pragma once

#include <cstring>

#include "base/expect.h"
#include "key/codecs/codec.h"

namespace hbplan {

class BinaryInteger final : public NumberCodec {
 public:
  enum class Sign { plain, flipped };

  BinaryInteger(size_t width, Sign sign)
      : width_(width), flip_(sign == Sign::flipped ? uint64_t{1} << (8 * width - 1) : 0) {
    expect(width >= 1 && width <= 8);
  }

  [[nodiscard]] Traits traits() const override {
    return {width_, INT64_MIN >> unused_bits(), INT64_MAX >> unused_bits(), flip_ != 0};
  }

  void encode(std::span<const int64_t> numbers, size_t /*pad*/, Arena& arena, ByteView* out) const override {
    char* slot = arena.allocate(numbers.size() * 8);
    const size_t width = width_;
    const uint64_t flip = flip_;
    for (size_t i = 0; i < numbers.size(); ++i, slot += 8) {
      const uint64_t word = __builtin_bswap64(static_cast<uint64_t>(numbers[i]) ^ flip);
      std::memcpy(slot, &word, 8);
      out[i] = {slot + 8 - width, width};
    }
  }

  [[nodiscard]] std::optional<int64_t> decode(ByteView bytes, size_t /*width*/) const override {
    return static_cast<int64_t>(leading_word(bytes) ^ flip_ << unused_bits()) >> unused_bits();
  }

  [[nodiscard]] Spellings spell(WideInt low, WideInt high, size_t /*pad*/) const override {
    Spellings spellings;
    add_binary_numbers(low + flip_, high + flip_, width_, spellings);
    return spellings;
  }

 private:
  [[nodiscard]] size_t unused_bits() const { return 64 - 8 * width_; }

  size_t width_;
  uint64_t flip_;
};

}  // namespace hbplan
