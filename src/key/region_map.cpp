#include "key/region_map.h"

#include <algorithm>
#include <array>
#include <bit>

namespace hbplan {

RegionMap::RegionMap(std::vector<Bytes> boundaries) : boundaries_(std::move(boundaries)) {
  std::erase(boundaries_, "");
  if (!std::is_sorted(boundaries_.begin(), boundaries_.end()))
    std::sort(boundaries_.begin(), boundaries_.end());
  boundaries_.erase(std::unique(boundaries_.begin(), boundaries_.end()), boundaries_.end());
  if (boundaries_.size() > 1)
    prefix_ = boundaries_[0].substr(0, common_prefix_length(boundaries_.front(), boundaries_.back()));
  words_.push_back(0);
  for (const ByteView boundary : boundaries_) words_.push_back(leading_word(boundary.substr(prefix_.size())));
  words_.resize(std::bit_ceil(words_.size()), ~uint64_t{0});
}

size_t RegionMap::locate(ByteView key) const {
  return std::upper_bound(boundaries_.begin(), boundaries_.end(), key) - boundaries_.begin();
}

void RegionMap::locate_each(std::span<const ByteView> keys, std::vector<uint32_t>& regions) const {
  // A binary search of numbers with no branches, for several keys in step so that their loads overlap.
  constexpr size_t kGroup = 8;
  regions.resize(keys.size());
  const uint64_t* const words = words_.data();
  const size_t skip = prefix_.size();
  size_t first = 0;
  for (; first + kGroup <= keys.size(); first += kGroup) {
    std::array<uint64_t, kGroup> word;
    std::array<size_t, kGroup> region{};
    for (size_t i = 0; i < kGroup; ++i) {
      const ByteView key = keys[first + i];
      word[i] = leading_word(key.substr(std::min(skip, key.size())));
    }
    for (size_t step = words_.size() / 2; step > 0; step /= 2) {
#pragma GCC unroll 8
      for (size_t i = 0; i < kGroup; ++i) region[i] += words[region[i] + step] <= word[i] ? step : 0;
    }
    for (size_t i = 0; i < kGroup; ++i) {
      const ByteView key = keys[first + i];
      const bool is_decided = words[region[i]] != word[i] && (skip == 0 || key.starts_with(prefix_));
      regions[first + i] = static_cast<uint32_t>(is_decided ? region[i] : locate(key));
    }
  }
  for (; first < keys.size(); ++first) regions[first] = static_cast<uint32_t>(locate(keys[first]));
}

}  // namespace hbplan
