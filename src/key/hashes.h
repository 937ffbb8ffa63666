// The hashes that keys are prefixed with, bit for bit as their clients compute them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/names.h"
#include "key/bytes.h"

namespace hbplan {

// A hash in the order that it is printed, most significant byte first. Shorter ones leave the end unset.
using Digest = std::array<uint8_t, 32>;

enum class HashAlgorithm { murmur3, xxhash64, md5 };
template <>
inline const std::vector<std::string_view> kNames<HashAlgorithm>{"murmur3", "xxhash64", "md5"};

struct HashFunction {
  size_t digest_bytes;
  // Inputs must have kReadAhead bytes after them.
  void (*digest_each)(std::span<const ByteView> inputs, Digest* digests);
};
HashFunction function_of(HashAlgorithm algorithm);

uint32_t murmur3(ByteView bytes);   // x86_32, seed 0
uint64_t xxhash64(ByteView bytes);  // Seed 0
Digest md5(ByteView bytes);

// The hash of each input, several at a time in vector registers. Inputs must have kReadAhead bytes after
// them.
void md5_each(std::span<const ByteView> inputs, Digest* digests);
void murmur3_each(std::span<const ByteView> inputs, uint32_t* hashes);

int32_t java_string_hash(std::string_view utf8_text);  // String.hashCode
int32_t java_bytes_hash(ByteView bytes);               // Arrays.hashCode, which Phoenix salts with

// For our own tables and sampling; never part of a key.
uint64_t fingerprint(ByteView bytes);

}  // namespace hbplan
