// The same bytes in every key.
#pragma once

#include <algorithm>

#include "key/parts/part_kind.h"

namespace hbplan {

struct LiteralPart {
  Bytes bytes;

  // See PartKind.
  [[nodiscard]] std::vector<FieldId> inputs() const { return {}; }
  [[nodiscard]] PartFacts facts() const { return {.constant = &bytes}; }
  [[nodiscard]] std::span<const ByteView> encode(const PartBatch& batch) const {
    std::ranges::fill(batch.memory.out, batch.arena.copy(bytes));
    return batch.memory.out;
  }
  [[nodiscard]] Width width(const Fields& /*all*/) const { return Width::exactly(bytes.size()); }
  [[nodiscard]] ByteSet bytes_held(const Fields& /*all*/) const { return set_of(bytes); }
  [[nodiscard]] Buckets list_buckets() const { return {}; }
  SpaceNode::Id spell(const Fields& /*all*/, SpaceBuilder& space, SpaceNode::Id next) const {
    return space.spell(pattern_of(bytes), next);
  }
  [[nodiscard]] std::string describe(const Fields& /*all*/) const {
    return "'" + to_string_binary(bytes) + "'";
  }
  [[nodiscard]] LiteralPart with_defaults() const { return *this; }
};

}  // namespace hbplan
