#include "workload/formats/delimited_columns.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/units.h"
#include "key/times.h"
#include "workload/formats/field_splitter.h"
#include "workload/formats/sample_layout.h"

namespace hbplan {
namespace {

constexpr size_t kRowsToCount = 100;

using Row = std::vector<std::string>;

// The first row that is as wide as most are, which passes over a title.
Row first_full_row(std::string_view text, const TextDialect& dialect) {
  Arena arena;
  FieldSplitter splitter;
  splitter.start(arena.copy(text), dialect, arena);
  std::map<size_t, std::pair<Row, size_t>> by_width;
  for (size_t rows = 0; rows < kRowsToCount && !splitter.at_end(); ++rows) {
    FieldSplitter::Fault fault{};
    Row row;
    for (const std::string_view value : splitter.read_row(fault)) row.push_back(column_name(value));
    const auto filled = std::count_if(row.begin(), row.end(), [](const auto& v) { return !v.empty(); });
    if (filled == 0 || fault != FieldSplitter::Fault::none) continue;
    auto& [first, count] = by_width[row.size()];
    // A spreadsheet pads its title with delimiters.
    if (first.empty() && (filled > 1 || row.size() <= 2)) first = std::move(row);
    ++count;
  }
  std::pair<Row, size_t> best;
  for (auto& [width, found] : by_width) {
    if (found.second >= best.second) best = std::move(found);
  }
  return best.first;
}

}  // namespace

SampleColumns delimited_columns(std::string_view text) {
  const Row row = first_full_row(text, likeliest_dialect(text, 0));
  SampleColumns columns;
  columns.has_header = std::none_of(row.begin(), row.end(), [](const std::string& value) {
    return (parse_number(value) && !is_letter(value[0])) || parse_date(value);
  });
  const std::multiset<std::string> all(row.begin(), row.end());
  for (size_t i = 0; i < row.size(); ++i) {
    if (!columns.has_header) {
      columns.names.push_back(fmt::format("column_{}", i + 1));
    } else if (!row[i].empty() && all.count(row[i]) == 1) {
      columns.names.push_back(row[i]);
    }
  }
  columns.left_out = row.size() - columns.names.size();
  return columns;
}

}  // namespace hbplan
