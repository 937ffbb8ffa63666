#include "workload/formats/field_splitter.h"

#include <csv.h>

#include <array>

#include "base/random.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

using Rows = std::vector<std::vector<std::string>>;

Rows read_with_libcsv(const std::string& text) {
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_space_func(&parser, [](unsigned char) { return 0; });
  Rows rows(1);
  const auto on_value = [](void* value, size_t size, void* out) {
    static_cast<Rows*>(out)->back().push_back(size == 0 ? "" : std::string(static_cast<char*>(value), size));
  };
  const auto on_row = [](int, void* out) { static_cast<Rows*>(out)->emplace_back(); };
  csv_parse(&parser, text.data(), text.size(), on_value, on_row, &rows);
  csv_fini(&parser, on_value, on_row, &rows);
  csv_free(&parser);
  rows.pop_back();
  return rows;
}

std::string random_text(Random& random, size_t rows, size_t columns, bool with_quotes) {
  const std::string_view row_end = std::array{"\n", "\r\n", "\r"}[random.below(3)];
  std::string text;
  for (size_t cell = 1; cell <= rows * columns; ++cell) {
    const bool quoted = with_quotes && random.below(3) == 0;
    const std::string_view alphabet = quoted ? "ab ,\"\n\r" : with_quotes ? "ab \"" : "ab ";
    std::string value;
    for (size_t length = random.below(6); length > 0; --length)
      value += alphabet[random.below(value.empty() && !quoted ? 3 : alphabet.size())];
    text += quoted ? '"' + replace_all(value, "\"", "\"\"") + '"' : value;
    text += cell % columns == 0 ? row_end : ",";
  }
  return text;
}

}  // namespace

TEST_CASE("values and row ends equal libcsv's") {
  Random random(3);
  for (int trial = 0; trial < 600; ++trial) {
    const size_t columns = 2 + random.below(4);
    const std::string text =
        random_text(random, trial % 50 == 0 ? 900 : 1 + random.below(12), columns, trial % 3 != 1);
    CAPTURE(text);
    const Rows expected = read_with_libcsv(text);
    Arena arena;
    FieldSplitter splitter;
    splitter.start(arena.copy(text), {}, arena);

    const auto grid = splitter.as_grid(columns);
    REQUIRE(grid.has_value() == (text.find('"') == std::string::npos && text.ends_with('\n')));
    for (size_t column = 0; grid && column < columns; ++column) {
      std::vector<std::string_view> values(grid->rows());
      grid->read_column(column, values.data());
      for (size_t row = 0; row < expected.size(); ++row) REQUIRE(values.at(row) == expected[row][column]);
    }

    Rows rows;
    std::vector<size_t> ends;
    auto fault = FieldSplitter::Fault::none;
    while (!splitter.at_end()) {
      const std::vector<std::string_view> values = splitter.read_row(fault);
      rows.emplace_back(values.begin(), values.end());
      ends.push_back(splitter.offset());
    }
    REQUIRE(fault == FieldSplitter::Fault::none);
    REQUIRE(rows == expected);

    for (int cut = 0; cut < 20; ++cut) {
      const size_t size = random.below(text.size() + 1);
      size_t whole = 0;
      for (const size_t end : ends)
        whole = end < size || (end == size && text[end - 1] == '\n') ? end : whole;
      REQUIRE(whole_rows_length(std::string_view(text).substr(0, size), {}) == whole);
    }
  }
}

}  // namespace hbplan
