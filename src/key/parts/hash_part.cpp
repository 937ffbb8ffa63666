#include "key/parts/hash_part.h"

#include <cstring>

#include "base/expect.h"
#include "key/decimal.h"

namespace hbplan {
namespace {

// The eight hex digits of four bytes, one nibble moved into each byte.
uint64_t hex_digits(const uint8_t* bytes, bool upper_case) {
  uint32_t four = 0;
  std::memcpy(&four, bytes, 4);
  uint64_t word = (four | uint64_t{four} << 16) & 0x0000FFFF0000FFFF;
  word = (word | word << 8) & 0x00FF00FF00FF00FF;
  word = (word >> 4 | word << 8) & 0x0F0F0F0F0F0F0F0F;
  const uint64_t letters = (word + 0x0606060606060606) >> 4 & 0x0101010101010101;
  return word + kEightZeros + letters * ((upper_case ? 'A' : 'a') - '0' - 10);
}

ByteRanges ranges_of(HashEncoding encoding) {
  if (encoding == HashEncoding::raw) return {'\x00', '\xFF'};
  return encoding == HashEncoding::hex ? "09af" : "09AF";
}

}  // namespace

size_t HashPart::max_length() const {
  return function_of(algorithm).digest_bytes * (encoding == HashEncoding::raw ? 1 : 2);
}

PartFacts HashPart::facts() const {
  return {.hash_bits = bits(),
          .is_binary = encoding == HashEncoding::raw,
          .built_in_splits = encoding == HashEncoding::raw   ? "UniformSplit"
                             : encoding == HashEncoding::hex ? "HexStringSplit"
                                                             : ""};
}

std::span<const ByteView> HashPart::encode(const PartBatch& batch) const {
  expect(length <= max_length());
  const std::span<const ByteView> texts = batch.joined_texts(fields);
  batch.memory.digests.resize(texts.size());
  Digest* const digests = batch.memory.digests.data();
  function_of(algorithm).digest_each(texts, digests);

  // Local copies stay in registers while the loop writes bytes.
  const size_t size = texts.size(), bytes = length;
  const bool is_raw = encoding == HashEncoding::raw, is_upper = encoding == HashEncoding::upper_hex;
  ByteView* const results = batch.memory.out.data();
  char* slot = batch.arena.allocate(size * bytes);
  for (size_t i = 0; i < size; ++i, slot += bytes) {
    if (is_raw) {
      std::memcpy(slot, digests[i].data(), sizeof(Digest));
    } else {
      for (size_t digit = 0; digit < bytes; digit += 8) {
        const uint64_t eight = hex_digits(&digests[i][digit / 2], is_upper);
        std::memcpy(slot + digit, &eight, sizeof eight);
      }
    }
    results[i] = {slot, bytes};
  }
  return batch.memory.out;
}

ByteSet HashPart::bytes_held(const Fields& /*all*/) const { return set_of_ranges(ranges_of(encoding)); }

Buckets HashPart::list_buckets() const {
  Buckets buckets;
  for (uint32_t value = 0; bits() <= kMostBucketBits && value >> bits() == 0; ++value) {
    const std::string digits = fmt::format("{:0{}x}", value, length);
    buckets.intended.push_back(encoding == HashEncoding::raw   ? big_endian(value, length)
                               : encoding == HashEncoding::hex ? digits
                                                               : to_upper(digits));
  }
  return buckets;
}

SpaceNode::Id HashPart::spell(const Fields& /*all*/, SpaceBuilder& space, SpaceNode::Id next) const {
  return space.spell(BytePattern(length, ranges_of(encoding)), next);
}

std::string HashPart::describe(const Fields& all) const {
  return fmt::format("{}({})[{}{}]", name_of(algorithm), join_names(fields, all), length,
                     encoding == HashEncoding::raw ? " raw" : "");
}

}  // namespace hbplan
