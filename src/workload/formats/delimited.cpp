// CSV, TSV and their like.
#include <simdjson.h>

#include <algorithm>
#include <array>

#include "base/units.h"
#include "workload/formats/delimited_columns.h"
#include "workload/formats/field_splitter.h"
#include "workload/formats/text_source.h"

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
            R"(write each quote inside a quoted value twice, or each as \")"};
  }
  return {record, std::nullopt,
          fmt::format("this record has {}, and the sample has {}", format_count(values, "value"),
                      format_count(layout.names.size(), "column")),
          values <= layout.names.size() ? "complete the record, or remove it if it is a note or a total"
          : layout.dialect.quoting == Quoting::none
              ? "a value holds the delimiter, and this file has no quoting: export it as CSV or JSON Lines"
              : fmt::format("put quotes around a value that holds `{}`", layout.dialect.delimiter)};
}

// An empty row, or the header again, as files joined with `cat` have it.
bool is_no_record(std::string_view row, const SampleLayout& layout) {
  const auto is_filler = [&](char c) {
    return c == layout.dialect.delimiter || c == ' ' || c == '\t' || c == '\r' || c == '\n';
  };
  size_t at = 0;
  while (at < row.size() && (is_filler(row[at]) || row.substr(at).starts_with("\"\"")))
    at += row[at] == '"' ? 2 : 1;
  if (at == row.size()) return true;
  row = without_byte_order_mark(row);
  const std::string& header = layout.header;
  return !header.empty() && row.size() - header.size() <= 2 && row.starts_with(header) &&
         trim(row.substr(header.size())).empty();
}

void check_encoding(std::string_view chunk, const Fields& fields, const Records& records, BadValues& bad) {
  if (simdjson::validate_utf8(chunk)) return;
  for (FieldId id = 0; id < fields.size(); ++id) {
    for (size_t i = 0; i < records.size; ++i) {
      if (simdjson::validate_utf8(records.columns[id].text[i])) continue;
      bad.push_back({i, id, fmt::format("`{}` is not UTF-8 text", fields[id].name),
                     "save the sample as UTF-8, or convert it with iconv"});
    }
  }
}

// A record that is the header's names in another order, as where `cat` has joined two different exports.
std::optional<size_t> find_other_header(const Chunk& chunk, const Records& records,
                                        std::span<const uint32_t> offsets) {
  const SampleLayout& layout = *chunk.layout;
  if (layout.header.empty() || records.columns.empty()) return std::nullopt;
  // For each first byte, a bit for each length: few records need a closer look.
  std::array<uint64_t, 256> lengths{};
  for (const std::string& name : layout.names)
    lengths[static_cast<uint8_t>(name[0])] |= uint64_t{1} << name.size() % 64;
  const std::string_view* const values = records.columns[0].text.data();
  for (size_t i = 0; i < records.size; ++i) {
    // An empty value has bytes after it too.
    const uint64_t possible = lengths[static_cast<uint8_t>(*values[i].data())];
    if ((possible >> values[i].size() % 64 & 1) == 0 || std::ranges::count(layout.names, values[i]) == 0)
      continue;
    const size_t end = i + 1 < records.size ? offsets[i + 1] : chunk.text.size();
    Arena arena;
    FieldSplitter splitter;
    splitter.start(arena.copy(chunk.text.substr(offsets[i], end - offsets[i])), layout.dialect, arena);
    Fault fault{};
    std::vector<std::string> names;
    for (const std::string_view name : splitter.read_row(fault)) names.push_back(column_name(name));
    if (names != layout.names && std::ranges::is_permutation(names, layout.names)) return i;
  }
  return std::nullopt;
}

class DelimitedParser : public ChunkParser {
 public:
  explicit DelimitedParser(const Fields& fields) : fields_(fields) {}

  size_t parse(const Chunk& chunk, Records& records, std::vector<uint32_t>& offsets,
               BadValues& bad) override {
    const SampleLayout& layout = *chunk.layout;
    splitter_.start(chunk.text, layout.dialect, records.arena);
    const size_t lines =
        read_grid(chunk, records, offsets) ? records.size : read_rows(chunk, records, offsets, bad);
    for (Column& column : records.columns) {
      if (layout.dialect.padded)
        std::transform(column.text.begin(), column.text.end(), column.text.begin(), trim);
    }
    other_header_ = find_other_header(chunk, records, offsets);
    check_encoding(chunk.text, fields_, records, bad);
    return lines;
  }

  [[nodiscard]] std::pair<size_t, size_t> locate(std::string_view record, const SampleLayout& layout,
                                                 FieldId field) const override {
    Arena arena;
    FieldSplitter splitter;
    const std::string_view copy = arena.copy(record);
    splitter.start(copy, layout.dialect, arena);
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

  [[nodiscard]] std::optional<size_t> other_header() const override { return other_header_; }

 private:
  // False if the text is no grid, or has a row to leave out.
  bool read_grid(const Chunk& chunk, Records& records, std::vector<uint32_t>& offsets) {
    const SampleLayout& layout = *chunk.layout;
    const std::optional<FieldSplitter::Grid> grid = splitter_.as_grid(layout.names.size());
    if (!grid) return false;
    offsets.resize(grid->rows());
    const uint64_t header_start = leading_word(layout.header);
    for (size_t row = 0; row < grid->rows(); ++row) {
      offsets[row] = grid->row_start(row);
      const std::string_view text(chunk.text.data() + offsets[row], grid->row_start(row + 1) - offsets[row]);
      const bool is_record = static_cast<signed char>(text[0]) > ' ' && text[0] != layout.dialect.delimiter &&
                             text.size() > 10 && leading_word(text) != header_start;
      if (!is_record && (is_no_record(text, layout) || text.starts_with(kByteOrderMark))) return false;
    }
    for (size_t column = 0; column < layout.names.size(); ++column) {
      if (layout.column_fields[column] == SampleLayout::kUnused) continue;
      std::vector<std::string_view>& values = records.columns[layout.column_fields[column]].text;
      values.resize(grid->rows());
      grid->read_column(column, values.data());
    }
    records.size = grid->rows();
    return true;
  }

  size_t read_rows(const Chunk& chunk, Records& records, std::vector<uint32_t>& offsets, BadValues& bad) {
    const SampleLayout& layout = *chunk.layout;
    const size_t columns = layout.names.size();
    size_t size = 0, capacity = 0, rows = 0;
    for (; !splitter_.at_end(); ++rows) {
      if (size == capacity)
        grow(capacity = std::max({2 * capacity, offsets.size() + offsets.size() / 16, size_t{16}}), layout,
             records, offsets);
      const size_t start = splitter_.offset();
      Fault fault = Fault::none;
      bool overflows = false;
      std::string_view* const* const targets = targets_.data();
      const size_t values = splitter_.read_row(fault, [&, size](size_t column, std::string_view value) {
        if (column < columns) {
          targets[column][size] = value;
        } else {
          overflows = overflows || !trim(value).empty();
        }
      });
      if (fault == Fault::none && is_no_record(chunk.text.substr(start, splitter_.offset() - start), layout))
        continue;
      if (values < columns || overflows || fault != Fault::none) {
        bad.push_back(bad_row(size, fault, values, layout));
        for (size_t column = 0; column < columns; ++column) targets[column][size] = padded_empty();
      }
      // Each of the files that `cat` joined may start with one.
      targets[0][size] = without_byte_order_mark(targets[0][size]);
      offsets[size++] = static_cast<uint32_t>(start);
    }
    records.size = size;
    offsets.resize(size);
    for (Column& column : records.columns) column.text.resize(size);
    return rows + splitter_.quoted_line_ends();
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

  const Fields& fields_;
  std::optional<size_t> other_header_;
  FieldSplitter splitter_;
  std::vector<std::string_view*> targets_;  // For each column, where its values go.
  std::vector<std::string_view> unused_;
};

class DelimitedSource final : public TextSource {
 public:
  static bool recognises(std::string_view /*head*/, const Table& /*table*/) { return true; }

  DelimitedSource(const Table& table, size_t slots) : TextSource(slots), table_(table) {}

  bool add_columns(size_t slot, SampleColumns& columns) override {
    if (!columns.names.empty()) return true;  // An earlier file of another format has named them.
    columns = delimited_columns(chunk_in(slot).text);
    return false;
  }

 protected:
  SampleLayout find_layout(std::string_view head, const std::string& name,
                           const SampleLayout* previous) override {
    SampleLayout layout = find_delimited_layout(head, name, table_, previous);
    quoting_.reset();
    if (!layout.names.empty())
      quoting_.emplace(layout.names.size(), layout.header.find('"') != std::string::npos);
    return layout;
  }

  size_t cut(std::string_view text, bool is_last, std::shared_ptr<const SampleLayout>& layout) override {
    const TextDialect dialect =
        quoting_ ? quoting_->correct(layout->dialect, text, is_last) : layout->dialect;
    if (dialect != layout->dialect) {
      const auto corrected = std::make_shared<SampleLayout>(*layout);
      corrected->dialect = dialect;
      layout = corrected;
    }
    return is_last ? text.size() : whole_rows_length(text, dialect);
  }

  [[nodiscard]] std::unique_ptr<ChunkParser> make_parser() const override {
    return std::make_unique<DelimitedParser>(table_.fields);
  }

 private:
  const Table& table_;
  std::optional<QuotingDetector> quoting_;  // Of a file of named columns.
};

}  // namespace

SampleFormat delimited_format() { return format_of<DelimitedSource>(); }

}  // namespace hbplan
