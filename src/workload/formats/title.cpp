#include "workload/formats/title.h"

#include <algorithm>

#include "base/text.h"
#include "key/records.h"
#include "workload/formats/field_splitter.h"
#include "workload/formats/text_source.h"

namespace hbplan {
namespace {

enum class RowKind { title, record, either };

// Only a number or a time can tell: any text is a valid string.
RowKind judge_row(const std::vector<std::string_view>& row, const SampleLayout& layout, const Table& table) {
  const size_t columns = layout.names.size();
  const auto is_filled = [](std::string_view value) { return !trim(value).empty(); };
  const auto filled = std::ranges::count_if(row, is_filled);
  if (filled == 0 || row.size() < columns || std::any_of(row.begin() + columns, row.end(), is_filled))
    return RowKind::title;
  if (table.workload.sample_columns == layout.names) return RowKind::record;

  std::vector<std::string_view> values(table.fields.size());
  for (size_t column = 0; column < columns; ++column) {
    if (layout.column_fields[column] != SampleLayout::kUnused)
      values[layout.column_fields[column]] = trim(row[column]);
  }
  Records records;
  records.append(values);
  size_t valid = 0, invalid = 0;
  for (FieldId id = 0; id < values.size(); ++id) {
    if (table.fields[id].type == FieldType::string || is_missing(values[id])) continue;
    BadValues bad;
    read_values(table.fields, id, false, records, bad);
    ++(bad.empty() ? valid : invalid);
  }
  // A spreadsheet pads its title with delimiters.
  const bool is_padded_title = filled == 1 && columns > 1;
  if (valid > 0) return invalid > 0 || is_padded_title ? RowKind::either : RowKind::record;
  return invalid > 0 || is_padded_title ? RowKind::title : RowKind::either;
}

}  // namespace

std::optional<size_t> first_record_above(std::string_view above, size_t start, const SampleLayout& layout,
                                         const std::string& name, const Table& table) {
  Arena arena;
  FieldSplitter splitter;
  splitter.start(arena.copy(above.substr(start)), layout.dialect, arena);
  std::optional<size_t> doubtful;
  while (!splitter.at_end()) {
    const size_t offset = start + splitter.offset();
    FieldSplitter::Fault fault{};
    const std::vector<std::string_view> row = splitter.read_row(fault);
    const RowKind kind = judge_row(row, layout, table);
    if (kind == RowKind::record) return doubtful.value_or(offset);
    if (kind == RowKind::either && !doubtful && above[offset] != '#') doubtful = offset;
    // With one column every line is as wide as a record, so only an empty line marks a title.
    if (layout.names.size() == 1 && row.size() == 1 && trim(row[0]).empty()) doubtful.reset();
  }
  if (!doubtful) return std::nullopt;
  const std::string line(above.substr(*doubtful, above.find_first_of("\r\n", *doubtful) - *doubtful));
  const size_t number = 1 + count_line_ends(above.substr(0, *doubtful));
  throw Error({.span = {std::make_shared<SourceFile>(name, line, number), 0, line.size()},
               .message = fmt::format(
                   "this line could be a record or a title: it stands above the header, which is in line {}",
                   1 + count_line_ends(above)),
               .help = "if it is a record, move the header to the top; if it is a title, remove it or start "
                       "it with `#`"});
}

}  // namespace hbplan
