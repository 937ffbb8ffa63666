#include "key/space_builder.h"

#include <algorithm>

#include "base/expect.h"

namespace hbplan {
namespace {

std::vector<SpaceNode::Step> steps_over(const ByteRanges& set, double chance, SpaceNode::Id next) {
  std::vector<SpaceNode::Step> result;
  int count = 0;
  for (size_t i = 0; i < set.size(); i += 2) {
    result.push_back({static_cast<uint8_t>(set[i]), static_cast<uint8_t>(set[i + 1]), 0, next});
    count += result.back().last - result.back().first + 1;
  }
  for (SpaceNode::Step& step : result) step.each = chance / count;
  return result;
}

}  // namespace

SpaceBuilder::SpaceBuilder(std::vector<SpaceNode>& nodes) : nodes_(nodes) {
  expect(nodes.empty());
  nodes_.emplace_back();
}

SpaceNode::Id SpaceBuilder::add(SpaceNode node) {
  nodes_.push_back(std::move(node));
  return static_cast<SpaceNode::Id>(nodes_.size() - 1);
}

SpaceNode::Id SpaceBuilder::spell(const BytePattern& pattern, SpaceNode::Id next) {
  for (size_t i = pattern.size(); i-- > 0;) next = add({.steps = steps_over(pattern[i], 1, next)});
  return next;
}

SpaceNode::Id SpaceBuilder::choose(Spellings choices, bool reverse, bool guessed, SpaceNode::Id next) {
  double total = 0;
  for (const Spelling& choice : choices) total += choice.weight;
  SpaceNode node{.guessed = guessed};
  for (Spelling& choice : choices) {
    if (reverse) std::reverse(choice.pattern.begin(), choice.pattern.end());
    node.jumps.emplace_back(spell(choice.pattern, next), choice.weight / total);
  }
  return add(std::move(node));
}

SpaceNode::Id SpaceBuilder::repeat(const ByteRanges& set, SpaceNode::Id next) {
  const auto self = static_cast<SpaceNode::Id>(nodes_.size());
  return add({.steps = steps_over(set, 0.875, self), .jumps = {{next, 0.125}}, .guessed = true});
}

}  // namespace hbplan
