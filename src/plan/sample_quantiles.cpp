#include "plan/sample_quantiles.h"

#include <algorithm>

#include "base/parallel.h"

namespace hbplan {
namespace {

// How far a boundary may move to be shorter, as a part of one piece.
constexpr double kSlack = 0.002;

}  // namespace

SampleQuantiles::SampleQuantiles(const KeySample& sample, size_t regions, size_t threads) {
  // Sorting a few keys and weighing all the others between them is much quicker than sorting all.
  const std::vector<KeySample::Entry>& entries = sample.entries();
  const size_t stride = entries.size() / std::max<size_t>(32768, 16 * regions) + 1;
  double total = 0;
  for (const KeySample::Entry& entry : entries) total += sample.stands_for(entry);
  const double heavy = total / static_cast<double>(entries.size()) * static_cast<double>(stride);
  for (size_t i = 0; i < entries.size(); ++i) {
    if (i % stride == 0 || sample.stands_for(entries[i]) > 2 * heavy)
      marks_.emplace_back(sample.key(entries[i]));
  }
  const RegionMap ranges(std::move(marks_));
  marks_ = ranges.boundaries();

  constexpr size_t kShares = 8, kBatch = 4096;
  std::vector<std::vector<double>> weights(kShares);
  parallel_for(kShares, threads, [&](size_t share) {
    weights[share].resize(ranges.size());
    std::vector<ByteView> keys;
    std::vector<uint32_t> found;
    for (size_t first = share * kBatch; first < entries.size(); first += kShares * kBatch) {
      keys.clear();
      for (size_t i = first; i < std::min(first + kBatch, entries.size()); ++i)
        keys.push_back(sample.key(entries[i]));
      ranges.locate_each(keys, found);
      for (size_t i = 0; i < keys.size(); ++i)
        weights[share][found[i]] += sample.stands_for(entries[first + i]);
    }
  });
  double below = 0;
  for (size_t range = 0; range < ranges.size(); ++range) {
    for (const std::vector<double>& share : weights) below += share[range];
    below_.push_back(below);
  }
}

std::vector<Bytes> SampleQuantiles::cut(ByteView start, ByteView end, size_t pieces) const {
  const auto mark_at = [&](ByteView key) {
    return static_cast<size_t>(std::lower_bound(marks_.begin(), marks_.end(), key) - marks_.begin());
  };
  const auto first_with = [&](double weight) {
    return static_cast<size_t>(std::lower_bound(below_.begin(), below_.end(), weight) - below_.begin());
  };
  const size_t last = end.empty() ? marks_.size() : mark_at(end);
  std::vector<Bytes> boundaries;
  size_t previous = mark_at(start);
  // Each cut divides what is left, so that one heavy row does not use up the boundaries around it.
  for (size_t left = pieces; left > 1 && previous + 1 < last; --left) {
    const double piece = (below_[last] - below_[previous]) / static_cast<double>(left);
    const double target = below_[previous] + piece;
    size_t nearest = std::clamp(first_with(target), previous + 1, last - 1);
    if (nearest > previous + 1 && target - below_[nearest - 1] < below_[nearest] - target) --nearest;
    const size_t low = std::clamp(first_with(target - kSlack * piece), previous + 1, nearest);
    const size_t high = std::clamp(first_with(target + kSlack * piece) - 1, nearest, last - 1);
    boundaries.push_back(marks_[high].substr(0, common_prefix_length(marks_[low - 1], marks_[high]) + 1));
    previous = mark_at(boundaries.back());
  }
  return boundaries;
}

}  // namespace hbplan
