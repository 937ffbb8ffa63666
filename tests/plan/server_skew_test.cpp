#include "plan/server_skew.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "base/random.h"

namespace hbplan {
namespace {

using doctest::Approx;

// The definition, over every placement.
double by_enumeration(const std::vector<double>& loads, size_t servers) {
  std::vector<size_t> placement;
  double total = 0, sum = 0, count = 0;
  for (const double load : loads) {
    placement.push_back(placement.size() % servers);
    total += load;
  }
  std::ranges::sort(placement);
  const auto most_regions = static_cast<double>(std::ranges::count(placement, 0));
  do {
    std::vector<double> busy(servers);
    for (size_t region = 0; region < loads.size(); ++region) busy[placement[region]] += loads[region];
    sum += std::ranges::max(busy);
    ++count;
  } while (std::ranges::next_permutation(placement).found);
  return sum / count / total / (most_regions / static_cast<double>(loads.size()));
}

TEST_CASE("server skew is the mean over all placements") {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    std::vector<double> loads(2 + random.below(7));
    for (double& load : loads) load = static_cast<double>(random.below(3) * random.below(50));
    loads[0] += 1;
    const size_t servers = 2 + random.below(3);
    CHECK(Placements(loads.size(), servers).skew(loads) ==
          Approx(by_enumeration(loads, servers)).epsilon(0.015));
  }
}

TEST_CASE("server skew does not grow with the regions, and counts only servers that have one") {
  for (const size_t regions : {8, 80, 8000}) {
    const Placements::Load fifth{0, 0.2};
    CHECK(Placements(regions, 8).skew({&fifth, 1}, 1) == Approx(8 * 0.2 + 0.8));
    CHECK(Placements(regions + 3, 8).skew(std::vector<double>(regions + 3, 7)) == Approx(1));
  }
  CHECK(Placements(2, 50).skew(std::vector<double>{3, 1}) == Approx(1.5));
}

}  // namespace
}  // namespace hbplan
