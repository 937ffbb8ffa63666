// Which bytes a key can have and how likely they are, worked out from its parts with no sample.
//
// The space is a graph whose paths spell the possible keys. Parts count as independent, so it may hold
// keys that never occur but leaves none out: a range that it cannot reach is empty for certain.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "key/row_key.h"

namespace hbplan {

class KeySpace {
 public:
  KeySpace(const RowKey& key, const Fields& fields);

  // The share of all keys in a range. The bounds differ where it depends on values that the spec leaves open.
  struct Share {
    bool reachable = false;
    double least = 0;
    double most = 0;
  };
  // [start, end), where an empty end is the end of the table.
  [[nodiscard]] Share share(ByteView start, ByteView end) const;

  // A short boundary with `fraction` of all keys below it, give or take `tolerance`, and at least
  // `least_length` bytes where the keys have them. Null if it depends on values that the spec leaves open.
  [[nodiscard]] std::optional<Bytes> boundary_at(double fraction, double tolerance,
                                                 size_t least_length = 0) const;

  // What all keys start with, and the bytes that can come next, in order.
  [[nodiscard]] std::pair<Bytes, Bytes> opening() const;

 private:
  std::vector<SpaceNode> nodes_;
  SpaceNode::Id start_ = SpaceNode::kEnd;
};

}  // namespace hbplan
