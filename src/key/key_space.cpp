#include "key/key_space.h"

#include <algorithm>
#include <array>

namespace hbplan {
namespace {

using Node = SpaceNode;
using NodeId = SpaceNode::Id;

// The keys that start with the bytes read so far: where they are in the graph, and their share of all keys.
class Frontier {
 public:
  Frontier(const std::vector<Node>& nodes, NodeId start) : nodes_(&nodes) { enter(start, 1, false); }

  void advance(uint8_t byte) {
    const std::vector<Place> before = std::exchange(places_, {});
    for (const Place& place : before) {
      for (const Node::Step& step : (*nodes_)[place.node].steps) {
        if (byte >= step.first && byte <= step.last) enter(step.to, place.share * step.each, place.guessed);
      }
    }
  }

  // Adds the keys whose next byte is in [first, last], where -1 stands for the end of the key.
  void collect(int first, int last, KeySpace::Share& total) const {
    for (const Place& place : places_) {
      const auto add = [&](double share) {
        total.reachable = true;
        if (!place.guessed) total.least += share;
      };
      if (place.node == Node::kEnd && first < 0 && last >= -1) add(place.share);
      for (const Node::Step& step : (*nodes_)[place.node].steps) {
        const int count = std::min<int>(last, step.last) - std::max<int>(first, step.first) + 1;
        if (count > 0) add(place.share * step.each * count);
      }
    }
  }

  // The share of the keys that end here, then of those that go on with each byte.
  [[nodiscard]] std::array<double, 257> next_bytes() const {
    std::array<double, 257> shares{};
    for (const Place& place : places_) {
      if (place.node == Node::kEnd) shares[0] += place.share;
      for (const Node::Step& step : (*nodes_)[place.node].steps) {
        for (int byte = step.first; byte <= step.last; ++byte) shares[byte + 1] += place.share * step.each;
      }
    }
    return shares;
  }

  [[nodiscard]] bool empty() const { return places_.empty(); }
  // The share that has passed a guessed node.
  [[nodiscard]] double guessed() const { return guessed_; }

 private:
  struct Place {
    NodeId node;
    bool guessed;
    double share;
  };

  void enter(NodeId id, double share, bool guessed) {
    const Node& node = (*nodes_)[id];
    if (node.guessed && !guessed) guessed_ += share;
    guessed = guessed || node.guessed;
    for (const auto& [to, chance] : node.jumps) enter(to, share * chance, guessed);
    if (node.steps.empty() && id != Node::kEnd) return;
    // Paths meet only in loops and where two parts join, so a duplicate can only be among the newest places.
    const auto recent = places_.rbegin() + static_cast<std::ptrdiff_t>(std::min<size_t>(places_.size(), 256));
    const auto same = std::find_if(places_.rbegin(), recent,
                                   [&](const Place& p) { return p.node == id && p.guessed == guessed; });
    if (same == recent) {
      places_.push_back({id, guessed, share});
    } else {
      same->share += share;
    }
  }

  const std::vector<Node>* nodes_;
  std::vector<Place> places_;
  double guessed_ = 0;
};

int byte_at(ByteView bytes, size_t i) { return static_cast<uint8_t>(bytes[i]); }

}  // namespace

KeySpace::KeySpace(const RowKey& key, const Fields& fields) {
  SpaceBuilder builder(nodes_);
  for (size_t i = key.parts.size(); i-- > 0;) {
    start_ = key.parts[i].ask([&](const auto& part) { return part.spell(fields, builder, start_); });
    if (i > 0) start_ = builder.spell(pattern_of(key.separator), start_);
  }
}

KeySpace::Share KeySpace::share(ByteView start, ByteView end) const {
  // Follow both bounds while they agree, then each alone, adding the keys that branch off inwards.
  Share total;
  const size_t shared = common_prefix_length(start, end);
  Frontier low(nodes_, start_);
  for (size_t i = 0; i < shared; ++i) low.advance(byte_at(start, i));
  Frontier high = low;
  const double guessed_by_both = low.guessed();

  const auto first_inside = [&](size_t i) {
    return i == start.size() ? -1 : byte_at(start, i) + (i + 1 < start.size() ? 1 : 0);
  };
  low.collect(first_inside(shared), shared < end.size() ? byte_at(end, shared) - 1 : 255, total);
  for (size_t i = shared; i + 1 < start.size() && !low.empty(); ++i) {
    low.advance(byte_at(start, i));
    low.collect(first_inside(i + 1), 255, total);
  }
  for (size_t i = shared; i + 1 < end.size() && !high.empty(); ++i) {
    high.advance(byte_at(end, i));
    high.collect(-1, byte_at(end, i + 1) - 1, total);
  }
  if (total.reachable)
    total.most = std::min(1.0, total.least + low.guessed() + high.guessed() - guessed_by_both);
  return total;
}

std::optional<Bytes> KeySpace::boundary_at(double fraction, double tolerance, size_t least_length) const {
  constexpr double kRounding = 1e-12;
  Frontier frontier(nodes_, start_);
  Bytes boundary;
  double below = 0;
  while (true) {
    const bool close_enough = !boundary.empty() && fraction - below <= tolerance;
    if (close_enough && (boundary.size() >= least_length || frontier.guessed() > kRounding)) return boundary;
    if (frontier.guessed() > kRounding) return std::nullopt;

    // Go on with the last byte that has no more than `fraction` below it.
    const std::array<double, 257> shares = frontier.next_bytes();
    int chosen = -1;
    double passed = below + shares[0];
    for (int byte = 0; byte < 256 && passed <= fraction + kRounding; ++byte) {
      if (shares[byte + 1] == 0) continue;
      chosen = byte;
      below = passed;
      passed += shares[byte + 1];
    }
    if (chosen < 0) return boundary;  // A whole key, which cannot be divided.
    boundary += static_cast<char>(chosen);
    frontier.advance(chosen);
  }
}

std::pair<Bytes, Bytes> KeySpace::opening() const {
  Frontier frontier(nodes_, start_);
  for (Bytes prefix;;) {
    const std::array<double, 257> shares = frontier.next_bytes();
    Bytes next;
    for (int byte = 0; byte < 256; ++byte) {
      if (shares[byte + 1] > 0) next += static_cast<char>(byte);
    }
    if (next.size() != 1 || shares[0] > 0) return {prefix, next};
    prefix += next;
    frontier.advance(next[0]);
  }
}

}  // namespace hbplan
