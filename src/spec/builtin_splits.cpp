#include "spec/builtin_splits.h"

#include "base/expect.h"

namespace hbplan {

std::vector<Bytes> builtin_splits(SplitAlgorithm algorithm, int64_t regions) {
  expect(regions >= 1);
  std::vector<Bytes> keys;
  const auto count = static_cast<uint64_t>(regions);
  for (int64_t i = 1; i < regions; ++i) {
    // The step is rounded down before it is multiplied, so the last region takes the remainder.
    switch (algorithm) {
      case SplitAlgorithm::hex: keys.push_back(fmt::format("{:08x}", (uint64_t{1} << 32) / count * i)); break;
      case SplitAlgorithm::decimal: keys.push_back(fmt::format("{:08}", 100'000'000 / count * i)); break;
      case SplitAlgorithm::uniform:
        keys.push_back(big_endian(static_cast<uint64_t>((__uint128_t{1} << 64) / count * i), 8));
    }
  }
  return keys;
}

}  // namespace hbplan
