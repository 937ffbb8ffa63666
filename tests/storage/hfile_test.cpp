#include "storage/hfile.h"

#include <doctest/doctest.h>

#include "support/recorded.h"

namespace hbplan {
namespace {

// The cells of tests/hbase/test_hfile.py.
HFileSize size_of_known_cells(int64_t rows, const HFileOptions& options) {
  HFileSizer sizer(options);
  for (int64_t i = 0; i < rows; ++i) {
    const int64_t noise = i * 2654435761 % (int64_t{1} << 32);
    const std::string row = fmt::format("u{:07}", i * 7) + std::string(i % 97 == 0 ? 300 : i / 5 % 3, 'x');
    const int64_t time = 1700000000000 + noise % 100'000'000;
    const std::string amount = std::to_string(noise % 1000);
    const std::string note = join(std::vector<std::string_view>(noise % 40, "text "), "");
    if (i % 11 == 0) sizer.add({row, "cf", "", time - 5, CellType::delete_family, "", i});
    sizer.add({row, "cf", "amount", time, CellType::put, amount, i});
    if (i % 3 == 0) sizer.add({row, "cf", "amount", time - 300, CellType::put, amount, i / 2});
    if (i % 2 == 0) sizer.add({row, "cf", "amount_note", time, CellType::put, note, 0});
  }
  return sizer.finish();
}

TEST_CASE("files have the length and the middle row that HBase's writer gives") {
  for (const auto& line : testing::recorded("hfiles.tsv")) {
    INFO(join(line, " "));
    const HFileOptions options{from_name<Codec>(line[1]).value(), from_name<BlockEncoding>(line[2]).value(),
                               from_name<Bloom>(line[3]).value(), 5, std::stoul(line[4])};
    const int64_t rows = std::stoll(line[0]);
    const HFileSize size = size_of_known_cells(rows, options);
    const int64_t real = std::stoll(line[5]);
    // The file info is approximate, and the codec libraries here and in Java may be other releases.
    const int64_t slack = 200 + (options.codec == Codec::none ? 0 : real / 200);
    CHECK(std::abs(size.bytes - real) <= slack);
    CHECK(size.rows == rows);
    CHECK(replace_all(size.mid_row, std::string(1, '\0'), "\\x00") == (size.blocks() > 1 ? line[6] : ""));
    if (options.codec == Codec::none) CHECK(size.parts.total() == size.bytes);
  }
}

TEST_CASE("bytes are split into key, names and values after the encoding") {
  const auto parts_with = [](BlockEncoding encoding) {
    HFileSizer sizer({.encoding = encoding});
    sizer.add({"user0001", "f", "a", 1, CellType::put, "xxxxx"});
    sizer.add({"user0001", "f", "ab", 1, CellType::put, "xxxxx"});
    sizer.add({"user0002", "f", "a", 1, CellType::put, "yyyyy"});
    const ByteParts parts = sizer.finish().parts;
    return std::vector{parts.key, parts.names, parts.values};
  };
  CHECK(parts_with(BlockEncoding::none) == std::vector<int64_t>{24, 7, 15});
  CHECK(parts_with(BlockEncoding::prefix) == std::vector<int64_t>{9, 5, 15});
  CHECK(parts_with(BlockEncoding::diff) == std::vector<int64_t>{9, 4, 15});
  CHECK(parts_with(BlockEncoding::fast_diff) == std::vector<int64_t>{9, 4, 10});
}

TEST_CASE("one large row gives no split point") {
  HFileSizer sizer({.block_size = 1024});
  for (int64_t time = 1000; time > 0; --time) sizer.add({"row", "f", "q", time, CellType::put, "value"});
  const HFileSize size = sizer.finish();
  CHECK(size.blocks() > 10);
  CHECK(size.mid_row.empty());
}

}  // namespace
}  // namespace hbplan
