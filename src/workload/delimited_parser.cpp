#include <algorithm>

#include "base/units.h"
#include "workload/chunk_parser.h"
#include "workload/field_splitter.h"

namespace hbplan {
namespace {

using Fault = FieldSplitter::Fault;

BadValue bad_row(size_t record, Fault fault, size_t values, const SampleLayout& layout) {
  if (fault == Fault::unclosed_quote) {
    return {record, std::nullopt, "a quote in this record is never closed",
            "close it; a quote inside a quoted value is written twice"};
  }
  if (fault == Fault::text_after_quote) {
    return {record, std::nullopt, "a quoted value goes on after its closing quote",
            R"(write a quote inside a quoted value twice; Spark does so with .option("escape", "\""))"};
  }
  return {record, std::nullopt,
          fmt::format("this record has {}, and the sample has {}", format_count(values, "value"),
                      format_count(layout.names.size(), "column")),
          values > layout.names.size()
              ? fmt::format("put quotes around a value that holds `{}`", layout.delimiter)
              : "complete the record, or remove it if it is a note or a total"};
}

class DelimitedParser : public ChunkParser {
 public:
  size_t parse(const Chunk& chunk, Records& records, std::vector<uint32_t>& offsets,
               BadValues& bad) override {
    const SampleLayout& layout = *chunk.layout;
    const std::string_view text = chunk.text;
    const size_t columns = layout.names.size();
    splitter_.start(text, layout.delimiter, layout.padded, records.arena);
    size_t size = 0, capacity = 0, rows = 0;
    for (; !splitter_.at_end(); ++rows) {
      if (size == capacity)
        grow(capacity = std::max({2 * capacity, offsets.size() + offsets.size() / 16, size_t{16}}), layout,
             records, offsets);
      const size_t start = splitter_.offset();
      Fault fault = Fault::none;
      size_t filled = 0;
      bool overflows = false;
      std::string_view* const* const targets = targets_.data();
      const size_t values = splitter_.read_row(fault, [&](size_t column, std::string_view value) {
        filled |= value.size();
        if (column < columns) {
          targets[column][size] = value;
        } else {
          overflows = overflows || !trim(value).empty();
        }
      });
      const std::string_view row = text.substr(start, splitter_.offset() - start);
      if (filled == 0 && fault == Fault::none) continue;
      if ((row[0] == ' ' || row[0] == '\t' || row[0] == layout.delimiter) && is_blank(row, layout.delimiter))
        continue;
      if (row.size() - layout.header.size() <= 2 + kByteOrderMark.size() && is_header(row, layout.header))
        continue;
      if (values < columns || overflows || fault != Fault::none) {
        bad.push_back(bad_row(size, fault, values, layout));
        for (size_t column = 0; column < columns; ++column) targets[column][size] = padded_empty();
      }
      offsets[size++] = static_cast<uint32_t>(start);
    }

    records.size = size;
    offsets.resize(size);
    for (Column& column : records.columns) {
      column.text.resize(size);
      if (layout.padded) std::transform(column.text.begin(), column.text.end(), column.text.begin(), trim);
    }
    return rows + splitter_.quoted_line_ends();
  }

  [[nodiscard]] std::pair<size_t, size_t> locate(std::string_view record, const SampleLayout& layout,
                                                 FieldId field) const override {
    Arena arena;
    FieldSplitter splitter;
    const std::string_view copy = arena.copy(record);
    splitter.start(copy, layout.delimiter, layout.padded, arena);
    std::pair<size_t, size_t> place{0, record.size()};
    Fault fault{};
    splitter.read_row(fault, [&](size_t column, std::string_view value) {
      const bool is_in_place = std::less_equal()(value.data(), copy.data() + copy.size()) &&
                               std::less_equal()(copy.data(), value.data());
      if (column < layout.names.size() && layout.column_fields[column] == field && is_in_place) {
        place = {value.data() - copy.data(), value.size()};
      }
    });
    return place;
  }

 private:
  static bool is_blank(std::string_view row, char delimiter) {
    return std::all_of(row.begin(), row.end(), [&](char c) {
      return c == delimiter || c == ' ' || c == '\t' || c == '\r' || c == '\n';
    });
  }

  // Files joined with `cat` repeat it.
  static bool is_header(std::string_view row, std::string_view header) {
    if (header.empty() || (row[0] != header[0] && row[0] != kByteOrderMark[0])) return false;
    if (row.starts_with(kByteOrderMark)) row.remove_prefix(kByteOrderMark.size());
    return row.starts_with(header) && trim(row.substr(header.size())).empty();
  }

  void grow(size_t capacity, const SampleLayout& layout, Records& records, std::vector<uint32_t>& offsets) {
    offsets.resize(capacity);
    unused_.resize(capacity);
    targets_.clear();
    for (const FieldId field : layout.column_fields) {
      std::vector<std::string_view>& target =
          field == SampleLayout::kUnused ? unused_ : records.columns[field].text;
      target.resize(capacity);
      targets_.push_back(target.data());
    }
  }

  FieldSplitter splitter_;
  std::vector<std::string_view*> targets_;  // For each column, where its values go.
  std::vector<std::string_view> unused_;
};

}  // namespace

std::unique_ptr<ChunkParser> make_delimited_parser() { return std::make_unique<DelimitedParser>(); }

}  // namespace hbplan
