#include "storage/comparison.h"

#include <doctest/doctest.h>

namespace hbplan {
namespace {

TEST_CASE("a block of three cells has the size that each encoding's rules give") {
  const std::vector<Cell> cells{{"user0001", "f", "a", 1700000000000, CellType::put, "xxxxxxxxxx"},
                                {"user0001", "f", "b", 1700000000000, CellType::put, "xxxxxxxxxx"},
                                {"user0002", "f", "a", 1700000001000, CellType::put, "yyyyyyyyyy"}};
  std::vector<double> payloads;
  for (const BlockEncoding encoding : kBlockEncodings)
    payloads.push_back(block_sizes(cells).at(Codec::none, encoding) - 37);
  CHECK(payloads == std::vector<double>{123, 93, 73, 65, 141});
}

std::string advice_for(std::array<double, 5> by_codec, std::array<double, 5> by_encoding, ReadMix mix) {
  CodecSizes sizes;
  for (size_t c = 0; c < 5; ++c) {
    for (size_t e = 0; e < 5; ++e) sizes.at(kCodecs[c], kBlockEncodings[e]) = by_codec[c] * by_encoding[e];
  }
  const CodecAdvice advice = recommend_codec(sizes, mix);
  return fmt::format("{} {}", name_of(advice.codec), name_of(advice.encoding));
}

TEST_CASE("the advice weighs size against the reads") {
  CHECK(advice_for({100, 40, 40, 25, 24}, {1, .8, .7, .71, 1.05}, {}) == "ZSTD FAST_DIFF");
  CHECK(advice_for({100, 40, 40, 25, 24}, {1, .8, .6, .71, 1.05}, {true, true}) == "SNAPPY DIFF");
  CHECK(advice_for({100, 40, 35, 33, 24}, {1, 1, .98, .98, 1.05}, {}) == "LZ4 NONE");
  CHECK(advice_for({100, 40, 40, 25, 24}, {1, 1, .9, .9, 1.05}, {true, true}) == "SNAPPY ROW_INDEX_V1");
  CHECK(advice_for({100, 99, 99, 98, 98}, {1, 1, 1, 1, 1}, {}) == "NONE NONE");
}

}  // namespace
}  // namespace hbplan
