#include "workload/sample_layout.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/units.h"
#include "workload/field_splitter.h"
#include "workload/key_list.h"

namespace hbplan {
namespace {

constexpr size_t kMostTitleLines = 30;

void refuse_other_formats(std::string_view head, const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kSignatures{
      {{"PAR1\x15", "Parquet"},
       {"ORC\n", "ORC"},
       {"Obj\x01", "Avro"},
       {"SEQ\x06", "a SequenceFile"},
       {"PK\x03\x04", "a zip archive or a spreadsheet"},
       {"BZh91AY", "bzip2"},
       {"\xFD"
        "7zXZ",
        "xz"},
       {"\xFF\xFE", "UTF-16"},
       {"\xFE\xFF", "UTF-16"}}};
  const std::string help = "save it as CSV, TSV or JSON Lines in UTF-8: plain, gzip or zstd";
  for (const auto& [signature, format] : kSignatures) {
    if (head.starts_with(signature))
      throw Error(fmt::format("{} is {}, which cannot be read", name, format), help);
  }
  if (head.substr(0, 64).find('\0') != std::string_view::npos)
    throw Error(fmt::format("{} is not UTF-8 text", name), help);
  const std::string_view start = trim(head);
  if (start.starts_with('[') && trim(start.substr(1)).starts_with('{')) {
    throw Error(fmt::format("{} is one JSON array, not JSON Lines", name),
                "write one object a line, as `jq -c '.[]'` does");
  }
}

// Where the objects start, if the first line that is no comment holds one.
std::optional<size_t> first_json_line(std::string_view head, size_t start) {
  for (size_t line = 0; line < kMostTitleLines && start < head.size(); ++line) {
    const std::string_view rest = trim(head.substr(start));
    if (rest.starts_with('{') && trim(rest.substr(1)).find_first_of("\"}") == 0) return start;
    if (!rest.starts_with('#') && !rest.starts_with("//")) break;
    start = std::min(head.find('\n', rest.data() - head.data()), head.size() - 1) + 1;
  }
  return std::nullopt;
}

// One line of the head, read with one delimiter.
struct Reading {
  SampleLayout layout;
  std::string_view line;
  size_t line_number = 0;
  size_t matched = 0;
  std::string repeated;  // A field that two columns claim.
};

class FieldIndex {
 public:
  explicit FieldIndex(const Fields& fields) : fields_(fields) {
    for (FieldId id = 0; id < fields.size(); ++id) {
      exact_.emplace(fields[id].name, id);
      plain_.emplace(plain_name(fields[id].name), id);
    }
  }

  // An exact name wins over one that only looks alike.
  void match(Reading& reading) const {
    const std::vector<std::string>& names = reading.layout.names;
    std::vector<FieldId>& ids = reading.layout.column_fields;
    ids.assign(names.size(), SampleLayout::kUnused);
    std::vector<const void*> claimed_by(fields_.size());
    for (const auto* index : {&exact_, &plain_}) {
      for (size_t column = 0; column < names.size(); ++column) {
        const auto found = index->find(index == &exact_ ? names[column] : plain_name(names[column]));
        if (found == index->end() || ids[column] != SampleLayout::kUnused) continue;
        if (claimed_by[found->second] == index) reading.repeated = fields_[found->second].name;
        if (claimed_by[found->second] != nullptr) continue;
        claimed_by[found->second] = index;
        ids[column] = found->second;
        ++reading.matched;
      }
    }
  }

 private:
  const Fields& fields_;
  std::unordered_map<std::string, FieldId> exact_, plain_;
};

Reading read_as_header(std::string_view text, char delimiter) {
  Reading reading;
  Arena arena;
  FieldSplitter splitter;
  splitter.start(arena.copy(text), delimiter, true, arena);
  FieldSplitter::Fault fault{};
  for (const std::string_view name : splitter.read_row(fault)) reading.layout.names.emplace_back(trim(name));
  while (reading.layout.names.size() > 1 && reading.layout.names.back().empty())
    reading.layout.names.pop_back();
  reading.layout.delimiter = delimiter;
  reading.layout.padded = text.find(std::string{delimiter, ' '}) != std::string_view::npos;
  reading.line = text;
  return reading;
}

[[noreturn]] void refuse_header(const Reading& best, const std::string& name, const Table& table) {
  const Span line{std::make_shared<SourceFile>(name, std::string(best.line), best.line_number), 0,
                  best.line.size()};
  if (!best.repeated.empty()) {
    throw Error({.span = line,
                 .message = fmt::format("two columns are named `{}`", best.repeated),
                 .help = "rename one of them"});
  }
  if (best.matched == 0) {
    throw Error({.span = line,
                 .message = fmt::format("no header names any of the spec's fields, such as `{}`",
                                        table.fields[0].name),
                 .help = "name the fields after the columns; if there is no header, list the columns in "
                         "`workload.sample_columns`"});
  }
  std::vector<std::string_view> unused;
  std::vector<bool> found(table.fields.size());
  for (size_t column = 0; column < best.layout.names.size(); ++column) {
    const FieldId id = best.layout.column_fields[column];
    if (id == SampleLayout::kUnused) unused.push_back(best.layout.names[column]);
    if (id != SampleLayout::kUnused) found[id] = true;
  }
  Findings findings;
  for (FieldId id = 0; id < found.size() && findings.size() < 10; ++id) {
    if (found[id]) continue;
    const Field& field = table.fields[id];
    findings.push_back(
        {.span = field.span,
         .message = fmt::format("{} has no column named `{}`", name, field.name),
         .proof = {fmt::format("its columns are {}", abbreviate(join(best.layout.names, ", "), 300))},
         .help = nearest_name(field.name, unused) ? suggest(field.name, unused)
                                                  : "rename the field, or remove it from the spec"});
  }
  throw Error(findings);
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = to_lower(replace_all(replace_all(name, kByteOrderMark, ""), "\xC2\xA0", ""));
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return plain;
}

SampleLayout find_layout(std::string_view head, const std::string& name, const Table& table,
                         const SampleLayout* previous) {
  refuse_other_formats(head, name);
  const size_t start = head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  if (has_listed_keys(table)) return key_list_layout(head, start, name);
  if (const std::optional<size_t> first = first_json_line(head, start))
    return {.is_json = true, .first_row = *first};

  const FieldIndex index(table.fields);
  Reading best, first_row;
  size_t offset = start;
  for (size_t line = 1; line <= kMostTitleLines && offset < head.size() &&
                        best.matched < std::max<size_t>(table.fields.size(), 1);
       ++line) {
    const size_t end = std::min(head.find_first_of("\r\n", offset), head.size());
    const std::string_view text = head.substr(offset, end - offset);
    offset = std::min(head.size(), end + (head.substr(end).starts_with("\r\n") ? 2 : 1));
    for (const char delimiter : kDelimiters) {
      Reading reading = read_as_header(text, delimiter);
      index.match(reading);
      reading.line_number = line;
      reading.layout.first_row = offset;
      const bool is_first_row =
          !trim(text).empty() && (first_row.line.empty() || first_row.line_number == line);
      if (is_first_row && reading.layout.names.size() > first_row.layout.names.size()) first_row = reading;
      if (reading.matched > best.matched) best = std::move(reading);
    }
  }

  if (best.matched == table.fields.size() && best.matched > 0) {
    if (!best.repeated.empty()) refuse_header(best, name, table);
    best.layout.header = best.line;
    return best.layout;
  }

  // No header, then. A value may happen to equal one field's name, but not most of them.
  const bool has_header = 2 * best.matched >= table.fields.size() && best.matched > 0;
  SampleLayout layout = previous != nullptr && !previous->is_json && !has_header
                            ? *previous
                            : SampleLayout{.delimiter = first_row.layout.delimiter};
  layout.first_row = start;
  if (!layout.names.empty()) return layout;
  const bool is_listed = !table.workload.sample_columns.empty();
  const auto values =
      static_cast<size_t>(1 + std::count(first_row.line.begin(), first_row.line.end(), layout.delimiter));
  const bool fits_fields = best.matched == 0 && (first_row.layout.names.size() == table.fields.size() ||
                                                 values == table.fields.size());
  if (!is_listed && !fits_fields && !table.fields.empty())
    refuse_header(best.matched > 0 ? best : first_row, name, table);

  Reading assumed{.layout = layout, .line = first_row.line, .line_number = first_row.line_number};
  assumed.layout.names = table.workload.sample_columns;
  for (size_t id = 0; !is_listed && id < table.fields.size(); ++id)
    assumed.layout.names.push_back(table.fields[id].name);
  assumed.layout.columns_are_assumed = !is_listed;
  index.match(assumed);
  if (assumed.matched < table.fields.size()) refuse_header(assumed, "`workload.sample_columns`", table);
  return assumed.layout;
}

}  // namespace hbplan
