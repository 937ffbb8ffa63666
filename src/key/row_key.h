// The one model of a row key, from which findings, splits, client code and the replay all come.
// docs/spec.md gives the bytes of each part. They never change, because stored rows depend on them.
#pragma once

#include <algorithm>
#include <optional>
#include <variant>
#include <vector>

#include "key/bytes.h"
#include "key/field.h"

namespace hbplan {

enum class NumberEncoding { text, int32, int64, ordered_int64 };
template <>
inline const std::vector<std::string_view> kNames<NumberEncoding>{"text", "int32", "int64", "ordered_int64"};

enum class TimeUnit { ms, s, us };
template <>
inline const std::vector<std::string_view> kNames<TimeUnit>{"ms", "s", "us"};

// A field's value, through these steps in turn, each where it is set:
// truncate, format or unit, descending, encoding, pad, reverse.
struct FieldPart {
  FieldId field = 0;
  int64_t truncate_ms = 0;
  std::optional<TimePattern>
      format;  // With `descending` or a binary encoding, its digits are read as a number.
  TimeUnit unit = TimeUnit::ms;
  bool descending = false;
  std::optional<int64_t> from;  // What `descending` subtracts from, if not the default.
  NumberEncoding encoding = NumberEncoding::text;
  std::optional<size_t> pad;  // In bytes. Zeros go after an int's minus sign.
  bool reverse = false;

  // `from`, or 9999999999999 for text and the type's maximum for binary.
  [[nodiscard]] int64_t minuend() const;
  // `pad`, or as many digits as the minuend has where the part descends; 0 for none.
  [[nodiscard]] size_t padded_width() const;
  // The number to encode for an int, or for a time in milliseconds. Wraps as Java's long does.
  [[nodiscard]] int64_t number_for(int64_t value) const;
  // Whether the part is the pattern's text, with no arithmetic on it.
  [[nodiscard]] bool prints_date() const { return format && !descending && encoding == NumberEncoding::text; }
  // How many milliseconds share one value of a time part.
  [[nodiscard]] int64_t resolution_ms() const;
};

enum class HashAlgorithm { murmur3, xxhash64, md5 };
template <>
inline const std::vector<std::string_view> kNames<HashAlgorithm>{"murmur3", "xxhash64", "md5"};

enum class HashEncoding { hex, upper_hex, raw };
template <>
inline const std::vector<std::string_view> kNames<HashEncoding>{"hex", "upper_hex", "raw"};

// The start of a hash of the fields' texts, joined by the key's separator.
struct HashPart {
  std::vector<FieldId> fields;
  HashAlgorithm algorithm = HashAlgorithm::murmur3;
  HashEncoding encoding = HashEncoding::hex;
  size_t length = 4;  // Digits, or bytes when raw.

  [[nodiscard]] size_t max_length() const;
  [[nodiscard]] size_t bits() const { return length * (encoding == HashEncoding::raw ? 8 : 4); }
};

enum class SaltAlgorithm { murmur3, java, phoenix, random };
template <>
inline const std::vector<std::string_view> kNames<SaltAlgorithm>{"murmur3", "java", "phoenix", "random"};

// h % n; Math.abs(h) % n; (h & 0x7fffffff) % n; Math.floorMod(h, n); Integer.remainderUnsigned(h, n).
enum class JavaSign { remainder, abs, mask, floor_mod, as_unsigned };
template <>
inline const std::vector<std::string_view> kNames<JavaSign>{"remainder", "abs", "mask", "floor_mod",
                                                            "unsigned"};

enum class SaltEncoding { decimal, hex, byte };
template <>
inline const std::vector<std::string_view> kNames<SaltEncoding>{"decimal", "hex", "byte"};

// A bucket number, from the same input as a hash.
struct SaltPart {
  std::vector<FieldId> fields;  // Empty for `random`.
  int32_t buckets = 16;
  SaltAlgorithm algorithm = SaltAlgorithm::murmur3;
  JavaSign sign = JavaSign::floor_mod;
  SaltEncoding encoding = SaltEncoding::decimal;
  std::optional<size_t> pad;     // If not the width of the last bucket.
  bool has_short_input = false;  // As the fields are declared, too short for Java's hash to overflow.

  [[nodiscard]] bool goes_negative() const {
    return algorithm == SaltAlgorithm::java && sign == JavaSign::remainder && buckets > 1 && !has_short_input;
  }
  [[nodiscard]] int32_t unsigned_bucket(uint32_t hash) const {
    return static_cast<int32_t>(hash % static_cast<uint32_t>(buckets));
  }
  // Not for `random`.
  [[nodiscard]] int32_t bucket_of(ByteView input) const;
  // A negative bucket is "-3" in text and its two's complement as a byte.
  [[nodiscard]] Bytes bytes_of(int32_t bucket) const;
};

struct LiteralPart {
  Bytes bytes;
};

struct KeyPart {
  std::variant<FieldPart, HashPart, SaltPart, LiteralPart> kind;
  Span span;

  template <typename Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
  // The fields that decide its bytes.
  [[nodiscard]] std::vector<FieldId> inputs() const;
};

struct RowKey {
  std::vector<KeyPart> parts;  // None if the spec has no row_key.
  Bytes separator;             // Between parts.
  Span span;

  // The position of the first part that is no literal, or parts.size().
  [[nodiscard]] size_t lead() const;
  // That part, or the last of a key that is all literals. The key must have a part.
  [[nodiscard]] const KeyPart& lead_part() const { return parts[std::min(lead(), parts.size() - 1)]; }
  // What every key starts with: the literals and separators before the lead.
  [[nodiscard]] Bytes constant_prefix() const;
  // Whether some part reads the field, if only to hash it.
  [[nodiscard]] bool reads(FieldId field) const;
  // Whether some part holds the field's own value.
  [[nodiscard]] bool holds(FieldId field) const;
};

}  // namespace hbplan
