#include "key/bytes.h"

#include <utf8.h>

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace hbplan {
namespace {

static_assert(std::endian::native == std::endian::little, "words are loaded and stored as little-endian");

constexpr std::string_view kHexDigits = "0123456789ABCDEF";

// The byte that two upper-case hex digits stand for, or -1.
int hex_byte(char16_t high, char16_t low) {
  const auto digit = [](char16_t c) {
    return c < 0x80 ? kHexDigits.find(static_cast<char>(c)) : std::string::npos;
  };
  if (digit(high) == std::string::npos || digit(low) == std::string::npos) return -1;
  return static_cast<int>(digit(high) * 16 + digit(low));
}

}  // namespace

std::string to_string_binary(ByteView bytes, std::string_view also) {
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~' && c != '\\' && also.find(c) == std::string_view::npos) {
      text += c;
    } else {
      text += {'\\', 'x', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
    }
  }
  return text;
}

Bytes to_bytes_binary(std::string_view text) {
  std::string valid;
  // The padding lets a sequence cut short at the end be replaced like any other.
  const std::string padded = std::string(text) + ' ';
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
  std::u16string units;
  utf8::utf8to16(valid.begin(), valid.end() - 1, std::back_inserter(units));

  Bytes bytes;
  for (size_t i = 0; i < units.size(); ++i) {
    if (units[i] != '\\' || i + 3 >= units.size() || units[i + 1] != 'x') {
      bytes += static_cast<char>(units[i]);
    } else if (const int byte = hex_byte(units[i + 2], units[i + 3]); byte >= 0) {
      bytes += static_cast<char>(byte);
      i += 3;
    }
  }
  return bytes;
}

Bytes decode_escapes(std::string_view text) {
  Bytes bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string digits = text.substr(i).starts_with("\\x") ? to_upper(text.substr(i + 2, 2)) : "";
    const int byte =
        digits.size() == 2 ? hex_byte(static_cast<uint8_t>(digits[0]), static_cast<uint8_t>(digits[1])) : -1;
    bytes += byte < 0 ? text[i] : static_cast<char>(byte);
    if (byte >= 0) i += 3;
  }
  return bytes;
}

Bytes big_endian(uint64_t value, size_t width) {
  Bytes bytes(width, '\0');
  for (size_t i = width; i-- > 0; value >>= 8) bytes[i] = static_cast<char>(value);
  return bytes;
}

size_t common_prefix_length(ByteView a, ByteView b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

Bytes prefix_end(ByteView prefix) {
  Bytes end(prefix.substr(0, prefix.find_last_not_of('\xFF') + 1));
  if (!end.empty()) end.back() = static_cast<char>(static_cast<unsigned char>(end.back()) + 1);
  return end;
}

}  // namespace hbplan
