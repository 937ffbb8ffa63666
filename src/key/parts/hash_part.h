// The start of a hash of the fields' texts, joined by the key's separator: as hex digits, or the digest's own
// bytes.
#pragma once

#include "key/hashes.h"
#include "key/parts/part_kind.h"

namespace hbplan {

enum class HashEncoding { hex, upper_hex, raw };
template <>
inline const std::vector<std::string_view> kNames<HashEncoding>{"hex", "upper_hex", "raw"};

struct HashPart {
  std::vector<FieldId> fields;
  HashAlgorithm algorithm = HashAlgorithm::murmur3;
  HashEncoding encoding = HashEncoding::hex;
  size_t length = 4;  // Digits, or bytes when raw.

  [[nodiscard]] size_t max_length() const;
  [[nodiscard]] size_t bits() const { return length * (encoding == HashEncoding::raw ? 8 : 4); }

  // See PartKind.
  [[nodiscard]] std::vector<FieldId> inputs() const { return fields; }
  [[nodiscard]] PartFacts facts() const;
  [[nodiscard]] std::span<const ByteView> encode(const PartBatch& batch) const;
  [[nodiscard]] Width width(const Fields& /*all*/) const { return Width::exactly(length); }
  [[nodiscard]] ByteSet bytes_held(const Fields& all) const;
  [[nodiscard]] Buckets list_buckets() const;
  SpaceNode::Id spell(const Fields& all, SpaceBuilder& space, SpaceNode::Id next) const;
  [[nodiscard]] std::string describe(const Fields& all) const;
  [[nodiscard]] HashPart with_defaults() const { return *this; }
};

}  // namespace hbplan
