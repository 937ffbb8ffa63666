#include "key/parts/salt_part.h"

#include <algorithm>
#include <limits>

#include "base/expect.h"
#include "base/random.h"

namespace hbplan {

int32_t SaltPart::bucket_of(ByteView input) const {
  expect(algorithm != SaltAlgorithm::random);
  if (algorithm == SaltAlgorithm::murmur3) return unsigned_bucket(murmur3(input));
  if (algorithm == SaltAlgorithm::phoenix) return std::abs(java_bytes_hash(input) % buckets);
  const int32_t hash = java_string_hash(input);
  switch (sign) {
    case JavaSign::remainder: return hash % buckets;
    // Math.abs leaves the least int negative.
    case JavaSign::abs:
      return (hash == std::numeric_limits<int32_t>::min() ? hash : std::abs(hash)) % buckets;
    case JavaSign::mask: return (hash & 0x7FFFFFFF) % buckets;
    case JavaSign::floor_mod: return (hash % buckets + buckets) % buckets;
    case JavaSign::as_unsigned: break;
  }
  return unsigned_bucket(hash);
}

Bytes SaltPart::bytes_of(int32_t bucket) const {
  if (encoding == SaltEncoding::byte) return big_endian(bucket, 1);
  const auto text = [&](int32_t value, size_t width) {
    width = std::max<size_t>(width, 1);
    return encoding == SaltEncoding::hex ? fmt::format("{:0{}x}", value, width)
                                         : fmt::format("{:0{}}", value, width);
  };
  return text(bucket, pad ? *pad : text(buckets - 1, 1).size());
}

PartFacts SaltPart::facts() const {
  return {.salt_buckets = buckets,
          .is_random = algorithm == SaltAlgorithm::random,
          .is_binary = encoding == SaltEncoding::byte};
}

std::span<const ByteView> SaltPart::encode(const PartBatch& batch) const {
  PartMemory& memory = batch.memory;
  memory.remembered.resize(2 * static_cast<size_t>(buckets));  // The negative ones first.
  const auto remembered = [&](int32_t bucket) {
    ByteView& bytes = memory.remembered[bucket + buckets];
    if (bytes.empty()) bytes = memory.lasting.copy(bytes_of(bucket));
    return bytes;
  };
  if (algorithm == SaltAlgorithm::random) {
    Random random(batch.seed);
    for (ByteView& bytes : memory.out) bytes = remembered(static_cast<int32_t>(random.below(buckets)));
    return memory.out;
  }
  const std::span<const ByteView> texts = batch.joined_texts(fields);
  const bool is_murmur3 = algorithm == SaltAlgorithm::murmur3;
  if (is_murmur3) {
    memory.hashes.resize(texts.size());
    murmur3_each(texts, memory.hashes.data());
  }
  for (size_t i = 0; i < texts.size(); ++i)
    memory.out[i] = remembered(is_murmur3 ? unsigned_bucket(memory.hashes[i]) : bucket_of(texts[i]));
  return memory.out;
}

Width SaltPart::width(const Fields& /*all*/) const {
  const size_t most = bytes_of(goes_negative() ? 1 - buckets : buckets - 1).size();
  return {bytes_of(0).size(), most, most};
}

ByteSet SaltPart::bytes_held(const Fields& /*all*/) const {
  const Buckets listed = list_buckets();
  return set_of(join(listed.intended, "") + join(listed.negative, "") + join(listed.rare, ""));
}

Buckets SaltPart::list_buckets() const {
  Buckets listed;
  for (int32_t bucket = 0; bucket < buckets; ++bucket) listed.intended.push_back(bytes_of(bucket));
  for (int32_t bucket = -1; goes_negative() && bucket > -buckets; --bucket)
    listed.negative.push_back(bytes_of(bucket));
  // Math.abs leaves the least int negative.
  if (algorithm == SaltAlgorithm::java && sign == JavaSign::abs)
    listed.rare.push_back(bytes_of(std::numeric_limits<int32_t>::min() % buckets));
  return listed;
}

SpaceNode::Id SaltPart::spell(const Fields& /*all*/, SpaceBuilder& space, SpaceNode::Id next) const {
  Spellings spellings;
  const auto add = [&](int low, int high) {
    if (encoding == SaltEncoding::byte) return add_binary_numbers(low, high, 1, spellings);
    add_text_numbers(low, high, encoding == SaltEncoding::hex ? 16 : 10, bytes_of(0).size(), spellings);
  };
  // Half of Java's hashes are negative, and both halves give bucket 0.
  add(0, buckets - 1);
  if (goes_negative()) add(1 - buckets, 0);
  return space.choose(std::move(spellings), false, false, next);
}

std::string SaltPart::describe(const Fields& all) const {
  return fmt::format("{}({}) % {}", algorithm == SaltAlgorithm::murmur3 ? "salt" : name_of(algorithm),
                     join_names(fields, all), buckets);
}

SaltPart SaltPart::with_defaults() const {
  SaltPart part = *this;
  part.pad = bytes_of(0).size();
  return part;
}

}  // namespace hbplan
