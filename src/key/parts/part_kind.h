// What every kind of key part must answer. Code outside key/ asks these questions, through KeyPart, and so
// works for a new kind with no change.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "key/parts/part_batch.h"
#include "key/space_builder.h"

namespace hbplan {

struct Width {
  size_t least = 0;
  std::optional<size_t> most = 0;  // Null where the spec sets no bound.
  size_t typical = 0;

  static Width exactly(size_t bytes) { return {bytes, bytes, bytes}; }
  [[nodiscard]] bool is_fixed() const { return most == least; }
};

struct FieldPart;

// Pointers are into the part, and last as long as it does.
struct PartFacts {
  const Bytes* constant = nullptr;   // Its bytes, if every key has the same.
  const FieldPart* value = nullptr;  // If it shows a field's own value, the steps that write it.
  size_t hash_bits = 0;              // If it stands for its fields as a digest does, how many bits that has.
  int32_t salt_buckets = 0;          // If it deals records into a chosen number of buckets, how many.
  bool is_random = false;            // The same record may get other bytes the next time.
  bool is_binary = false;
  std::string_view built_in_splits;  // The SPLITALGO of HBase that divides its values evenly, if any does.
};

// The values of a longer hash are too many to list.
inline constexpr size_t kMostBucketBits = 16;

// The values of a part that has few enough to list; empty otherwise.
struct Buckets {
  std::vector<Bytes> intended;  // From bucket 0 up.
  std::vector<Bytes> negative;  // From bucket -1 down, where Java's % keeps the sign.
  std::vector<Bytes> rare;  // For one input in billions. A reader must look there, but they need no region.
};

template <typename Kind>
concept PartKind =
    requires(const Kind part, const Fields& fields, const PartBatch& batch, SpaceBuilder& space) {
      // The fields that decide its bytes.
      { part.inputs() } -> std::same_as<std::vector<FieldId>>;
      { part.facts() } -> std::same_as<PartFacts>;
      // Its bytes for each record of the batch.
      { part.encode(batch) } -> std::same_as<std::span<const ByteView>>;
      { part.width(fields) } -> std::same_as<Width>;
      { part.bytes_held(fields) } -> std::same_as<ByteSet>;
      { part.list_buckets() } -> std::same_as<Buckets>;
      // Adds its possible bytes to the key space, before the given node.
      { part.spell(fields, space, SpaceNode::kEnd) } -> std::same_as<SpaceNode::Id>;
      // Its name in a report.
      { part.describe(fields) } -> std::same_as<std::string>;
      // The same part with its defaults written out, so that two spellings of the same bytes become one.
      { part.with_defaults() } -> std::same_as<Kind>;
    };

}  // namespace hbplan
