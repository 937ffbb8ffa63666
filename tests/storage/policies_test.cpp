#include "storage/policies.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace hbplan {
namespace {

FileWindow selection(const std::vector<double>& sizes, double min_size = 10) {
  return select_files(sizes, {.max_files = 5, .min_size = min_size});
}

TEST_CASE("a compaction takes the most files that keep the ratio, then the fewest bytes") {
  CHECK(selection({100, 50, 23, 12, 12}) == FileWindow{0, 5});
  CHECK(selection({200, 50, 23, 12, 12}) == FileWindow{1, 4});
  CHECK(selection({100, 25, 12, 12}) == FileWindow{1, 3});
  CHECK(selection({100, 40, 12, 12}).count == 0);
  CHECK(selection({100, 40, 12, 12}, 200) == FileWindow{0, 4});
  CHECK(selection({7, 6, 5, 4, 3, 2, 1}) == FileWindow{2, 5});
  CHECK(selection({1, 1}).count == 0);
}

TEST_CASE("a store at the blocking count compacts its smallest files whatever the ratio") {
  std::vector<double> sizes;
  for (int i = 20; i > 5; --i) sizes.push_back(std::pow(3, i));
  CHECK(selection(sizes).count == 0);
  sizes.push_back(std::pow(3, 5));
  CHECK(selection(sizes) == FileWindow{13, 3});
}

TEST_CASE("split thresholds follow the policy and the regions on the server") {
  SplitPolicy policy;
  CHECK(policy.threshold(1, 0.5) == 256 * kMiB);
  CHECK(policy.threshold(2, 0.5) == 10 * kGiB);
  CHECK(policy.threshold(2, 0) == 8.75 * kGiB);
  policy.kind = SplitPolicy::Kind::increasing;
  CHECK(policy.threshold(3, 0.5) == 6.75 * kGiB);
  CHECK(policy.threshold(4, 0.5) == 10 * kGiB);
  CHECK(SplitPolicy{.prefix_length = 2}.restrict("abc_d") == "ab");
  CHECK(SplitPolicy{.delimiter = "_"}.restrict("abc_d") == "abc");
}

TEST_CASE("the flush size under pressure is that of flushing the largest region again and again") {
  for (const size_t regions : {20, 100}) {
    const double memory = 1000;
    std::vector<double> heaps(regions);
    double flushed = 0;
    for (size_t step = 0; step < 100'000; ++step) {
      heaps[step % regions] += 0.25;
      double total = 0;
      for (const double heap : heaps) total += heap;
      if (total >= 0.95 * memory) flushed = std::exchange(*std::ranges::max_element(heaps), 0);
    }
    CHECK(flush_size_under_pressure(std::vector<double>(regions, 128), memory) ==
          doctest::Approx(flushed).epsilon(0.03));
  }
  CHECK(std::isinf(flush_size_under_pressure(std::vector<double>(5, 128), 1000)));
}

}  // namespace
}  // namespace hbplan
