// MD5 (RFC 1321) of one short input in each vector lane. Highway compiles this file once for each
// instruction set and picks one at run time; md5() is the plain path that the tests compare it with.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "key/md5_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "key/hashes.h"

#ifndef HBPLAN_MD5_LANES_ONCE
#define HBPLAN_MD5_LANES_ONCE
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

// Word by lane: the padded block of each input on the way in, and its digest in the first four rows after.
using Blocks = std::array<std::array<uint32_t, kMaxLanes>, 16>;

void put_block(ByteView input, size_t lane, Blocks& blocks) {
  const size_t whole_words = input.size() / 4;
  for (size_t word = 0; word <= whole_words; ++word)
    std::memcpy(&blocks[word][lane], input.data() + 4 * word, 4);
  const size_t bits = input.size() % 4 * 8;
  blocks[whole_words][lane] = (blocks[whole_words][lane] & ((1U << bits) - 1)) | (0x80U << bits);
  blocks[14][lane] = static_cast<uint32_t>(input.size() * 8);
}

}  // namespace
}  // namespace hbplan
#endif

HWY_BEFORE_NAMESPACE();
namespace hbplan::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<uint32_t, kMaxLanes>;
using Words = hn::Vec<Tag>;

template <size_t Step>
HWY_INLINE void md5_step(const Blocks& blocks, size_t lane, Words& a, Words b, Words c, Words d) {
  constexpr size_t kRound = Step / 16;
  constexpr size_t kWord = std::array{Step, 5 * Step + 1, 3 * Step + 5, 7 * Step}[kRound] % 16;
  const Words mixed = kRound == 0   ? hn::Xor(d, hn::And(b, hn::Xor(c, d)))
                      : kRound == 1 ? hn::Xor(c, hn::And(d, hn::Xor(b, c)))
                      : kRound == 2 ? hn::Xor(b, hn::Xor(c, d))
                                    : hn::Xor(c, hn::Or(b, hn::Not(d)));
  const Words input = hn::Add(hn::LoadU(Tag(), &blocks[kWord][lane]), hn::Set(Tag(), kSines[Step]));
  a = hn::Add(b, hn::RotateRight<32 - kShifts[kRound][Step % 4]>(hn::Add(hn::Add(a, input), mixed)));
}

template <size_t Step>
HWY_INLINE void md5_steps_from(const Blocks& blocks, size_t lane, Words& a, Words& b, Words& c, Words& d) {
  md5_step<Step>(blocks, lane, a, b, c, d);
  if constexpr (Step < 63) md5_steps_from<Step + 1>(blocks, lane, d, a, b, c);
}

void md5_blocks(Blocks& blocks) {
  for (size_t lane = 0; lane < kMaxLanes; lane += hn::Lanes(Tag())) {
    Words a = hn::Set(Tag(), kInitialState[0]), b = hn::Set(Tag(), kInitialState[1]);
    Words c = hn::Set(Tag(), kInitialState[2]), d = hn::Set(Tag(), kInitialState[3]);
    md5_steps_from<0>(blocks, lane, a, b, c, d);
    hn::StoreU(a, Tag(), &blocks[0][lane]);
    hn::StoreU(b, Tag(), &blocks[1][lane]);
    hn::StoreU(c, Tag(), &blocks[2][lane]);
    hn::StoreU(d, Tag(), &blocks[3][lane]);
  }
}

}  // namespace hbplan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hbplan {

HWY_EXPORT(md5_blocks);

void md5_each(std::span<const ByteView> inputs, Digest* digests) {
  for (size_t first = 0; first < inputs.size(); first += kMaxLanes) {
    const auto group = inputs.subspan(first, std::min(kMaxLanes, inputs.size() - first));
    Blocks blocks{};
    for (size_t lane = 0; lane < group.size(); ++lane) {
      if (group[lane].size() <= kMaxOneBlockBytes) put_block(group[lane], lane, blocks);
    }
    HWY_DYNAMIC_DISPATCH(md5_blocks)(blocks);
    for (size_t lane = 0; lane < group.size(); ++lane) {
      Digest& digest = digests[first + lane];
      for (size_t word = 0; word < 4; ++word) {
        const uint32_t value = blocks[word][lane] + kInitialState[word];
        std::memcpy(&digest[4 * word], &value, 4);
      }
      if (group[lane].size() > kMaxOneBlockBytes) digest = md5(group[lane]);
    }
  }
}

}  // namespace hbplan
#endif
