// MD5 (RFC 1321) and MurmurHash3 of one short input in each vector lane. Highway compiles this file once for
// each instruction set and picks one at run time; hashes.cpp has the plain paths that tests compare it with.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "key/hash_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "key/hashes.h"

#ifndef HBPLAN_HASH_LANES_ONCE
#define HBPLAN_HASH_LANES_ONCE
namespace hbplan {
namespace {

constexpr size_t kMaxLanes = 16;
constexpr size_t kMaxOneBlockBytes = 55;
constexpr std::array<uint32_t, 4> kInitialState{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
constexpr std::array<std::array<int, 4>, 4> kShifts{
    {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}};

const std::array<uint32_t, 64> kSines = [] {
  std::array<uint32_t, 64> sines{};
  for (size_t i = 0; i < sines.size(); ++i)
    sines[i] = static_cast<uint32_t>(std::abs(std::sin(i + 1)) * 0x1p32);
  return sines;
}();

// The inputs of a group, word by lane. Hashing leaves its result in the first words.
struct Lanes {
  std::array<std::array<uint32_t, kMaxLanes>, 16> words;
  std::array<uint32_t, kMaxLanes> sizes;
  size_t count;  // Of the words that hold any input or its end. Past an input's end they hold anything.
};

// Calls `hash` for each group, and `take` for each input that was short enough, or else `plain`.
template <typename Hash, typename Take, typename Plain>
void in_groups(std::span<const ByteView> inputs, const Hash& hash, const Take& take, const Plain& plain) {
  Lanes lanes{};
  size_t first = 0;
  for (; first + kMaxLanes <= inputs.size(); first += kMaxLanes) {
    const ByteView* const group = &inputs[first];
    size_t longest = 0;
    for (size_t lane = 0; lane < kMaxLanes; ++lane) {
      lanes.sizes[lane] = static_cast<uint32_t>(group[lane].size());
      longest = std::max(longest, group[lane].size());
    }
    lanes.count = std::min(longest, kMaxOneBlockBytes) / 4 + 1;
    for (size_t word = 0; word < lanes.count; ++word) {
#pragma GCC unroll 16
      for (size_t lane = 0; lane < kMaxLanes; ++lane)
        std::memcpy(&lanes.words[word][lane], group[lane].data() + 4 * word, 4);
    }
    hash(lanes);
    for (size_t lane = 0; lane < kMaxLanes; ++lane) take(first + lane, lanes, lane);
    for (size_t lane = 0; longest > kMaxOneBlockBytes && lane < kMaxLanes; ++lane) {
      if (group[lane].size() > kMaxOneBlockBytes) plain(first + lane);
    }
  }
  for (; first < inputs.size(); ++first) plain(first);
}

}  // namespace
}  // namespace hbplan
#endif

HWY_BEFORE_NAMESPACE();
namespace hbplan::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<uint32_t, kMaxLanes>;
using Words = hn::Vec<Tag>;

HWY_INLINE Words all(uint32_t value) { return hn::Set(Tag(), value); }

// One word of each input, with zeros past its end and `marker` as the first byte there.
HWY_INLINE Words ended_word(const Lanes& lanes, size_t word, size_t lane, uint32_t marker) {
  const Words sizes = hn::LoadU(Tag(), &lanes.sizes[lane]), whole_words = hn::ShiftRight<2>(sizes);
  const Words input = hn::LoadU(Tag(), &lanes.words[word][lane]);
  const Words bits = hn::ShiftLeft<3>(hn::And(sizes, all(3)));
  const Words last = hn::Or(hn::And(input, hn::Sub(all(1) << bits, all(1))), all(marker) << bits);
  return hn::IfThenElse(hn::Lt(all(word), whole_words), input,
                        hn::IfThenElseZero(hn::Eq(all(word), whole_words), last));
}

void murmur3_lanes(Lanes& lanes) {
  for (size_t lane = 0; lane < kMaxLanes; lane += hn::Lanes(Tag())) {
    const Words sizes = hn::LoadU(Tag(), &lanes.sizes[lane]);
    Words hash = all(0);
    for (size_t word = 0; word < lanes.count; ++word) {
      const Words input = hn::Mul(ended_word(lanes, word, lane, 0), all(0xCC9E2D51));
      hash = hn::Xor(hash, hn::Mul(hn::RotateRight<17>(input), all(0x1B873593)));
      const Words stirred = hn::Add(hn::Mul(hn::RotateRight<19>(hash), all(5)), all(0xE6546B64));
      hash = hn::IfThenElse(hn::Lt(all(word), hn::ShiftRight<2>(sizes)), stirred, hash);
    }
    hash = hn::Xor(hash, sizes);
    hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<16>(hash)), all(0x85EBCA6B));
    hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<13>(hash)), all(0xC2B2AE35));
    hn::StoreU(hn::Xor(hash, hn::ShiftRight<16>(hash)), Tag(), &lanes.words[0][lane]);
  }
}

template <size_t Round, size_t Turn>
HWY_INLINE void md5_step(const Lanes& lanes, size_t lane, size_t first, Words& a, Words b, Words c, Words d) {
  constexpr size_t kStride = std::array{1, 5, 3, 7}[Round], kStart = std::array{0, 1, 5, 0}[Round];
  const size_t step = first + Turn;
  Words mixed = hn::Xor(c, hn::Or(b, hn::Not(d)));
  if constexpr (Round == 0) mixed = hn::Xor(d, hn::And(b, hn::Xor(c, d)));
  if constexpr (Round == 1) mixed = hn::Xor(c, hn::And(d, hn::Xor(b, c)));
  if constexpr (Round == 2) mixed = hn::Xor(b, hn::Xor(c, d));
  const Words input =
      hn::Add(hn::LoadU(Tag(), &lanes.words[(kStride * step + kStart) % 16][lane]), all(kSines[step]));
  a = hn::Add(b, hn::RotateRight<32 - kShifts[Round][Turn]>(hn::Add(hn::Add(a, input), mixed)));
}

template <size_t Round>
void md5_round(const Lanes& lanes, size_t lane, Words& a, Words& b, Words& c, Words& d) {
  Words w = a, x = b, y = c, z = d;  // Locals can stay in registers.
  for (size_t first = 16 * Round; first < 16 * (Round + 1); first += 4) {
    md5_step<Round, 0>(lanes, lane, first, w, x, y, z);
    md5_step<Round, 1>(lanes, lane, first, z, w, x, y);
    md5_step<Round, 2>(lanes, lane, first, y, z, w, x);
    md5_step<Round, 3>(lanes, lane, first, x, y, z, w);
  }
  a = w, b = x, c = y, d = z;
}

void md5_lanes(Lanes& lanes) {
  for (size_t lane = 0; lane < kMaxLanes; lane += hn::Lanes(Tag())) {
    const auto put = [&](size_t word) { return &lanes.words[word][lane]; };
    for (size_t word = 0; word < 16; ++word)
      hn::StoreU(word < lanes.count ? ended_word(lanes, word, lane, 0x80) : all(0), Tag(), put(word));
    hn::StoreU(hn::ShiftLeft<3>(hn::LoadU(Tag(), &lanes.sizes[lane])), Tag(), put(14));
    Words a = all(kInitialState[0]), b = all(kInitialState[1]), c = all(kInitialState[2]),
          d = all(kInitialState[3]);
    md5_round<0>(lanes, lane, a, b, c, d);
    md5_round<1>(lanes, lane, a, b, c, d);
    md5_round<2>(lanes, lane, a, b, c, d);
    md5_round<3>(lanes, lane, a, b, c, d);

    hn::StoreU(hn::Add(a, all(kInitialState[0])), Tag(), put(0));
    hn::StoreU(hn::Add(b, all(kInitialState[1])), Tag(), put(1));
    hn::StoreU(hn::Add(c, all(kInitialState[2])), Tag(), put(2));
    hn::StoreU(hn::Add(d, all(kInitialState[3])), Tag(), put(3));
  }
}

}  // namespace hbplan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hbplan {

HWY_EXPORT(md5_lanes);
HWY_EXPORT(murmur3_lanes);

void md5_each(std::span<const ByteView> inputs, Digest* digests) {
  in_groups(
      inputs, [](Lanes& lanes) { HWY_DYNAMIC_DISPATCH(md5_lanes)(lanes); },
      [=](size_t i, const Lanes& lanes, size_t lane) {
        for (size_t word = 0; word < 4; ++word)
          std::memcpy(&digests[i][4 * word], &lanes.words[word][lane], 4);
      },
      [=](size_t i) { digests[i] = md5(inputs[i]); });
}

void murmur3_each(std::span<const ByteView> inputs, uint32_t* hashes) {
  in_groups(
      inputs, [](Lanes& lanes) { HWY_DYNAMIC_DISPATCH(murmur3_lanes)(lanes); },
      [=](size_t i, const Lanes& lanes, size_t lane) { hashes[i] = lanes.words[0][lane]; },
      [=](size_t i) { hashes[i] = murmur3(inputs[i]); });
}

}  // namespace hbplan
#endif
