#include "key/hashes.h"

#include <md5.h>
#include <murmurhash.h>
#include <utf8.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace hbplan {
namespace {

void murmur3_digests(std::span<const ByteView> inputs, Digest* digests) {
  std::array<uint32_t, 512> hashes{};
  for (size_t first = 0; first < inputs.size(); first += hashes.size()) {
    const size_t count = std::min(hashes.size(), inputs.size() - first);
    murmur3_each(inputs.subspan(first, count), hashes.data());
    for (size_t i = 0; i < count; ++i) {
      const uint32_t word = __builtin_bswap32(hashes[i]);
      std::memcpy(digests[first + i].data(), &word, sizeof word);
    }
  }
}

void xxhash64_digests(std::span<const ByteView> inputs, Digest* digests) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    const uint64_t word = __builtin_bswap64(xxhash64(inputs[i]));
    std::memcpy(digests[i].data(), &word, sizeof word);
  }
}

}  // namespace

HashFunction function_of(HashAlgorithm algorithm) {
  switch (algorithm) {
    case HashAlgorithm::xxhash64: return {8, xxhash64_digests};
    case HashAlgorithm::md5: return {16, md5_each};
    case HashAlgorithm::murmur3: break;
  }
  return {4, murmur3_digests};
}

uint32_t murmur3(ByteView bytes) {
  uint32_t hash = 0;
  lmmh_x86_32(bytes.data(), static_cast<unsigned>(bytes.size()), 0, &hash);
  return hash;
}

uint64_t xxhash64(ByteView bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

Digest md5(ByteView bytes) {
  MD5_CTX context;
  MD5Init(&context);
  MD5Update(&context, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  Digest digest{};
  MD5Final(digest.data(), &context);
  return digest;
}

int32_t java_string_hash(std::string_view utf8_text) {
  uint32_t hash = 0;
  const char* const end = utf8_text.data() + utf8_text.size();
  const char* const valid_end = utf8::find_invalid(utf8_text.data(), end);
  for (const char* at = utf8_text.data(); at != end;) {
    // Only a separator can be broken UTF-8; its bytes count as Latin-1.
    uint32_t code = at < valid_end ? utf8::unchecked::next(at) : static_cast<uint8_t>(*at++);
    if (code > 0xFFFF) {
      hash = hash * 31 + 0xD800 + ((code - 0x10000) >> 10);
      code = 0xDC00 + (code & 0x3FF);
    }
    hash = hash * 31 + code;
  }
  return static_cast<int32_t>(hash);
}

int32_t java_bytes_hash(ByteView bytes) {
  uint32_t hash = 1;
  for (const char byte : bytes) hash = hash * 31 + static_cast<uint32_t>(static_cast<int8_t>(byte));
  return static_cast<int32_t>(hash);
}

uint64_t fingerprint(ByteView bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace hbplan
