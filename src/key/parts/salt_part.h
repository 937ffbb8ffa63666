// A bucket number, from the same input as a hash or drawn at random: as decimal or hex digits, or as one
// byte.
#pragma once

#include "key/parts/part_kind.h"

namespace hbplan {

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

  // See PartKind.
  [[nodiscard]] std::vector<FieldId> inputs() const { return fields; }
  [[nodiscard]] PartFacts facts() const;
  [[nodiscard]] std::span<const ByteView> encode(const PartBatch& batch) const;
  [[nodiscard]] Width width(const Fields& all) const;
  [[nodiscard]] ByteSet bytes_held(const Fields& all) const;
  [[nodiscard]] Buckets list_buckets() const;
  SpaceNode::Id spell(const Fields& all, SpaceBuilder& space, SpaceNode::Id next) const;
  [[nodiscard]] std::string describe(const Fields& all) const;
  [[nodiscard]] SaltPart with_defaults() const;
};

}  // namespace hbplan
