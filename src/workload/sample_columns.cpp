#include "workload/sample_columns.h"

#include <simdjson.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/units.h"
#include "workload/formats/chunk_reader.h"
#include "workload/formats/field_splitter.h"

namespace hbplan {
namespace {

constexpr size_t kRowsToCount = 100, kMostColumns = 1000;

using Row = std::vector<std::string>;

// The first row that is as wide as most are, which passes over a title.
Row first_full_row(std::string_view text, const Dialect& dialect) {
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

// A member may first appear on any line. Lines that are not objects are left for the scan to report.
SampleColumns json_columns(ChunkReader& reader, Chunk& chunk) {
  SampleColumns columns;
  std::set<std::string, std::less<>> seen{""};
  simdjson::dom::parser parser;
  do {
    for (const std::string_view line : split(chunk.text, '\n')) {
      simdjson::dom::object object;
      if (parser.parse(line.data(), line.size()).get(object) != simdjson::SUCCESS) continue;
      for (const auto member : object) {
        if (!seen.contains(member.key)) columns.names.push_back(*seen.emplace(member.key).first);
      }
    }
  } while (columns.names.size() <= kMostColumns && reader.read(chunk));
  return columns;
}

}  // namespace

SampleColumns list_columns(const std::string& path) {
  const std::vector<SampleFile> files = list_sample_files(path);
  const Table no_fields;
  ChunkReader reader(files, no_fields);
  Chunk chunk;
  if (!reader.read(chunk))
    throw Error(fmt::format("{} holds no records", path), "give a sample with at least one");
  SampleColumns columns = chunk.layout->is_json ? json_columns(reader, chunk) : delimited_columns(chunk.text);
  if (columns.names.empty()) {
    throw Error(fmt::format("no columns were found in {}", path),
                "give CSV or TSV whose header names each column once, or JSON Lines with one object a line");
  }
  if (columns.names.size() > kMostColumns) {
    throw Error(fmt::format("{} has more columns than the limit of {}", path, format_count(kMostColumns)),
                "where names are data, write each as a record of its own, with a name and a value");
  }
  return columns;
}

}  // namespace hbplan
