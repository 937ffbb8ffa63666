#include "storage/bloom.h"

#include <cstring>

namespace hbplan {
namespace {

// MurmurHash2 as HBase has it: the last one to three bytes are signed.
uint32_t murmur2(std::string_view key, uint32_t seed) {
  constexpr uint32_t kMultiplier = 0x5BD1E995;
  uint32_t hash = seed ^ static_cast<uint32_t>(key.size());
  for (; key.size() >= 4; key.remove_prefix(4)) {
    uint32_t word = 0;
    std::memcpy(&word, key.data(), 4);
    word *= kMultiplier;
    hash = (hash * kMultiplier) ^ ((word ^ (word >> 24)) * kMultiplier);
  }
  for (size_t i = 0; i < key.size(); ++i) {
    hash ^= static_cast<uint32_t>(int32_t{static_cast<int8_t>(key[i])}) << (8 * i);
  }
  if (!key.empty()) hash *= kMultiplier;
  hash = (hash ^ (hash >> 13)) * kMultiplier;
  return hash ^ (hash >> 15);
}

}  // namespace

// A ROWCOL read probes twice, so HBase halves the error rate of each probe.
BloomChunk::BloomChunk(Bloom type, bool with_bits)
    : capacity_(type == Bloom::rowcol ? 95'069 : 109'306),
      hashes_per_key_(type == Bloom::rowcol ? 8 : 7),
      with_bits_(with_bits) {}

void BloomChunk::add(std::string_view key) {
  ++keys_;
  if (!with_bits_) return;
  const uint32_t start = murmur2(key, 0);
  hashes_.push_back({start, murmur2(key, start)});
}

std::string BloomChunk::finish() {
  uint32_t size = 128 << 10;
  for (size_t room = capacity_; size > 1 && room > 2 * keys_; room /= 2) size /= 2;
  std::string bits(size, '\0');
  for (const auto [start, step] : hashes_) {
    for (uint32_t i = 0; i < hashes_per_key_; ++i) {
      const uint32_t sum = start + i * step;
      const uint32_t bit = (static_cast<int32_t>(sum) < 0 ? 0 - sum : sum) & (8 * size - 1);
      bits[bit / 8] = static_cast<char>(bits[bit / 8] | 1 << (bit % 8));
    }
  }
  keys_ = 0;
  hashes_.clear();
  return bits;
}

}  // namespace hbplan
