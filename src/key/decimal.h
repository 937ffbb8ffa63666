// Whole numbers to and from decimal digits, eight digits a step: every record passes through here.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace hbplan {

inline constexpr size_t kDecimalSlot = 24;
inline constexpr uint64_t kEightZeros = 0x3030303030303030;

// The eight digits of a value below 10^8, one in each byte, by halving each lane three times.
constexpr uint64_t spread_digits(uint64_t value) {
  const uint64_t fours = value / 10000 | (value % 10000) << 32;
  const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
  const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  const uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
  return tens | (twos - tens * 10) << 8;
}

// As printf's "%0*d", at the end of a slot of kDecimalSlot bytes. `width` must fit the slot.
inline std::string_view write_decimal(int64_t value, size_t width, char* slot) {
  const uint64_t magnitude = value < 0 ? 0 - static_cast<uint64_t>(value) : value;
  const uint64_t top = magnitude < 10000000000000000 ? 0 : spread_digits(magnitude / 10000000000000000);
  const uint64_t middle = spread_digits(magnitude / 100000000 % 100000000);
  const uint64_t low = spread_digits(magnitude % 100000000);
  const uint64_t words[] = {top + kEightZeros, middle + kEightZeros, low + kEightZeros};
  for (size_t i = 0; i < 3; ++i) std::memcpy(slot + 8 * i, &words[i], 8);
  const int zero_bits = top != 0      ? std::countr_zero(top)
                        : middle != 0 ? 64 + std::countr_zero(middle)
                                      : 128 + std::countr_zero(low | uint64_t{1} << 56);
  size_t length = kDecimalSlot - zero_bits / 8 + (value < 0 ? 1 : 0);
  if (length < width) length = width;
  if (value < 0) slot[kDecimalSlot - length] = '-';
  return {slot + kDecimalSlot - length, length};
}

// 99...9 minus a number of as many digits, up to 16, which needs no borrowing. Reads and writes 16 bytes.
inline std::string_view write_nines_complement(std::string_view digits, char* slot) {
  for (size_t at = 0; at < 16; at += 8) {
    uint64_t word = 0;
    std::memcpy(&word, digits.data() + at, 8);
    word = 0x6969696969696969 - word;  // '9' + '0' in each byte.
    std::memcpy(slot + at, &word, 8);
  }
  return {slot, digits.size()};
}

// Reads 1 to 8 digits at `text`, looking at eight bytes. False if one is no digit.
inline bool read_digit_word(const char* text, size_t count, uint64_t& value) {
  uint64_t word = 0;
  std::memcpy(&word, text, 8);
  word = (word ^ kEightZeros) << (64 - 8 * count);
  const bool digits = (((word + 0x7676767676767676) | word) & 0x8080808080808080) == 0;
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
  return digits;
}

// The usual number: 1 to 16 digits with no sign, blank or leading zero. Reads ahead of the text.
inline bool read_plain_decimal(std::string_view text, int64_t& value) {
  const size_t size = text.size();
  if (size - 1 >= 16 || (text[0] == '0' && size > 1)) return false;
  uint64_t high = 0, low = 0;
  const bool digits = size <= 8 ? read_digit_word(text.data(), size, low)
                                : read_digit_word(text.data(), size - 8, high) &&
                                      read_digit_word(text.data() + size - 8, 8, low);
  value = static_cast<int64_t>(high * 100000000 + low);
  return digits;
}

}  // namespace hbplan
