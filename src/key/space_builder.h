// Builds the graph of key_space.h. It grows from the last byte of a key to the first, so each call takes the
// node that comes next, and returns the node that leads to it.
#pragma once

#include <utility>
#include <vector>

#include "key/byte_patterns.h"

namespace hbplan {

struct SpaceNode {
  using Id = uint32_t;
  static constexpr Id kEnd = 0;

  struct Step {
    uint8_t first, last;
    double each;  // The chance of each byte from first to last.
    Id to;
  };
  std::vector<Step> steps;
  std::vector<std::pair<Id, double>> jumps;  // Moves that spell no byte. They form no cycle.
  bool guessed = false;                      // From here on, only what is possible is known.
};

class SpaceBuilder {
 public:
  using Id = SpaceNode::Id;

  // `nodes` must be empty, and gets the end node.
  explicit SpaceBuilder(std::vector<SpaceNode>& nodes);

  Id spell(const BytePattern& pattern, Id next);
  // One of the spellings, backwards if `reverse`. With `guessed`, their weights are not to be relied on.
  Id choose(Spellings choices, bool reverse, bool guessed, Id next);
  // Any number of bytes from the set, or none.
  Id repeat(const ByteRanges& set, Id next);
  // Makes it possible to go straight from one node to the other, but gives that no weight.
  void allow_jump(Id from, Id to) { nodes_[from].jumps.emplace_back(to, 1e-15); }

 private:
  Id add(SpaceNode node);

  std::vector<SpaceNode>& nodes_;
};

}  // namespace hbplan
