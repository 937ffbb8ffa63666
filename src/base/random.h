// Seeded random numbers that are the same on every machine, which std::*_distribution's are not.
#pragma once

#include <cstdint>

namespace hbplan {

// SplitMix64's output function: a bijection that spreads every input bit.
constexpr uint64_t mix_bits(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

class Random {
 public:
  explicit Random(uint64_t seed) : state_(mix_bits(seed)) {}

  uint64_t next() { return mix_bits(state_ += 0x9E3779B97F4A7C15); }
  // Uniform in [0, bound).
  uint64_t below(uint64_t bound) { return static_cast<uint64_t>((__uint128_t{next()} * bound) >> 64); }
  // Uniform in [0, 1).
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  uint64_t state_;
};

}  // namespace hbplan
