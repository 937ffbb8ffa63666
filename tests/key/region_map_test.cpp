#include "key/region_map.h"

#include <algorithm>

#include "base/random.h"
#include "support/sandbox.h"

namespace hbplan {

TEST_CASE("keys are routed as unsigned bytes, a boundary to its right") {
  Random random(5);
  using Unsigned = std::vector<uint8_t>;
  for (int trial = 0; trial < 200; ++trial) {
    const Bytes prefix(random.below(3) * 5, 'p');
    const auto draw = [&] {
      Bytes key = prefix.substr(0, random.below(8) == 0 ? 2 : prefix.size());
      for (size_t length = random.below(12); length > 0; --length)
        key += "\x00\x00\x7F\x80\xFF\xFF"[random.below(trial % 2 == 0 ? 6 : 3)];
      return key;
    };
    std::vector<Bytes> boundaries(random.below(20)), keys(50);
    std::generate(boundaries.begin(), boundaries.end(), draw);
    std::generate(keys.begin(), keys.end(), draw);
    keys.insert(keys.begin(), boundaries.begin(), boundaries.end());
    const RegionMap map(boundaries);
    std::vector<uint32_t> regions;
    map.locate_each(std::vector<ByteView>(keys.begin(), keys.end()), regions);
    for (size_t i = 0; i < keys.size(); ++i) {
      const auto is_passed = [&](const Bytes& b) {
        return Unsigned(b.begin(), b.end()) <= Unsigned(keys[i].begin(), keys[i].end());
      };
      REQUIRE(regions[i] == std::count_if(map.boundaries().begin(), map.boundaries().end(), is_passed));
    }
  }
}

}  // namespace hbplan
