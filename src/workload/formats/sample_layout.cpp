#include "workload/formats/sample_layout.h"

#include <algorithm>
#include <unordered_map>

#include "base/units.h"
#include "workload/formats/field_splitter.h"
#include "workload/formats/text_source.h"
#include "workload/formats/title.h"

namespace hbplan {
namespace {

constexpr size_t kMostHeaderBytes = size_t{64} << 10;

// One row of the head, read with one delimiter.
struct Reading {
  SampleLayout layout;
  std::string_view line;
  size_t line_number = 0;
  size_t offset = 0;
  size_t values = 0;  // With the empty ones at the end, which are no names.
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

// Null if the quotes of the first row are out of place.
std::optional<Reading> read_names(std::string_view text, const TextDialect& dialect) {
  Arena arena;
  FieldSplitter splitter;
  splitter.start(arena.copy(text), dialect, arena);
  FieldSplitter::Fault fault{};
  Reading reading;
  std::vector<std::string>& names = reading.layout.names;
  for (const std::string_view name : splitter.read_row(fault)) names.push_back(column_name(name));
  if (fault != FieldSplitter::Fault::none) return std::nullopt;
  reading.values = names.size();
  while (names.size() > 1 && names.back().empty()) names.pop_back();
  reading.line = text.substr(0, splitter.offset());
  reading.line = reading.line.substr(0, reading.line.find_last_not_of("\r\n") + 1);
  return reading;
}

// A blank after a delimiter that is inside a quoted name does not count.
bool is_padded(std::string_view header, char delimiter) {
  bool is_quoted = false;
  for (size_t i = 0; i + 1 < header.size(); ++i) {
    is_quoted = is_quoted != (header[i] == '"');
    if (!is_quoted && header[i] == delimiter && header[i + 1] == ' ') return true;
  }
  return false;
}

// The first row of `text`. A name in quotes may go on over several lines.
Reading read_as_header(std::string_view text, char delimiter) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  const bool ends_in_quotes = std::ranges::count(line, '"') % 2 == 1;
  const std::string_view row = ends_in_quotes ? text.substr(0, line.size() + kMostHeaderBytes) : line;
  std::optional<Reading> reading = read_names(row, usual_dialect(delimiter, 0, true));
  if (!reading && delimiter != kHiveDelimiter)
    reading = read_names(row, {delimiter, Quoting::backslash, true});
  if (!reading) reading = read_names(line, {delimiter, Quoting::none});
  reading->layout.dialect =
      usual_dialect(delimiter, reading->layout.names.size(), is_padded(reading->line, delimiter));
  return *reading;
}

size_t after_line_end(std::string_view head, size_t from) {
  const size_t end = std::min(head.find_first_of("\r\n", from), head.size());
  return std::min(head.size(), end + (head.substr(end).starts_with("\r\n") ? 2 : 1));
}

Reading read_first_row(std::string_view head, size_t start, const TextDialect& dialect) {
  while (start < head.size() && trim(head.substr(start, after_line_end(head, start) - start)).empty())
    start = after_line_end(head, start);
  std::optional<Reading> row = read_names(head.substr(start), dialect);
  if (!row) row = read_as_header(head.substr(start), dialect.delimiter);
  row->line_number = 1 + count_line_ends(head.substr(0, start));
  return *row;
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

// The line near the start that names the most fields.
Reading find_header(std::string_view head, size_t start, const FieldIndex& index, const Table& table) {
  Reading best;
  size_t offset = start;
  for (size_t line = 1; line <= kMostTitleLines && offset < head.size() && best.matched < table.fields.size();
       ++line, offset = after_line_end(head, offset)) {
    for (const char delimiter : kDelimiters) {
      Reading reading = read_as_header(head.substr(offset), delimiter);
      index.match(reading);
      reading.line_number = line;
      reading.offset = offset;
      reading.layout.first_row = after_line_end(head, offset + reading.line.size());
      if (reading.matched <= best.matched) continue;
      best = std::move(reading);
    }
  }

  return best;
}

// The layout of a file with no header. `best` is its line that comes nearest to being one.
SampleLayout assume_layout(std::string_view head, size_t start, const Reading& best, const std::string& name,
                           const Table& table) {
  const bool is_listed = !table.workload.sample_columns.empty();
  const size_t columns = is_listed ? table.workload.sample_columns.size() : table.fields.size();
  const TextDialect likeliest = likeliest_dialect(head.substr(start), columns);
  const Reading first_row = read_first_row(head, start, likeliest);
  const bool fits_fields =
      best.matched == 0 && (first_row.layout.names.size() == columns || first_row.values == columns);
  if (!is_listed && !fits_fields && !table.fields.empty())
    refuse_header(best.matched > 0 ? best : first_row, name, table);

  Reading assumed{.layout = {.dialect = usual_dialect(likeliest.delimiter, columns), .first_row = start},
                  .line = first_row.line,
                  .line_number = first_row.line_number};
  assumed.layout.names = table.workload.sample_columns;
  for (size_t id = 0; !is_listed && id < table.fields.size(); ++id)
    assumed.layout.names.push_back(table.fields[id].name);
  if (!is_listed)
    assumed.layout.assumption = "no header names the spec's fields, so the columns were taken in their order";
  // A file that was joined to this one may bring a header, further down than one is looked for.
  if (columns > 1) assumed.layout.header = join(assumed.layout.names, std::string(1, likeliest.delimiter));
  FieldIndex(table.fields).match(assumed);
  if (assumed.matched < table.fields.size()) refuse_header(assumed, "`workload.sample_columns`", table);
  return assumed.layout;
}

}  // namespace

std::string column_name(std::string_view value) {
  std::string name = replace_all(trim(value), "\r\n", " ");
  std::ranges::replace_if(name, [](char c) { return c == '\r' || c == '\n'; }, ' ');
  return name;
}

std::string plain_name(std::string_view name) {
  std::string plain = to_lower(replace_all(replace_all(name, kByteOrderMark, ""), "\xC2\xA0", ""));
  std::erase_if(plain, [](char c) { return c == ' ' || c == '\r' || c == '\n' || c == '_' || c == '-'; });
  return plain;
}

SampleLayout find_delimited_layout(std::string_view head, const std::string& name, const Table& table,
                                   const SampleLayout* previous) {
  const size_t start = text_start(head);
  const FieldIndex index(table.fields);
  Reading best = find_header(head, start, index, table);
  if (best.matched == table.fields.size() && best.matched > 0) {
    if (!best.repeated.empty()) refuse_header(best, name, table);
    best.layout.header = best.line;
    // The header is then passed over among the records, as a repeated one is.
    if (const auto first = first_record_above(head.substr(0, best.offset), start, best.layout, name, table))
      best.layout.first_row = *first;
    return best.layout;
  }

  // No header, then. A value may happen to equal one field's name, but not most of them.
  const bool has_header = 2 * best.matched >= table.fields.size() && best.matched > 0;
  if (previous != nullptr && !previous->names.empty() && !has_header) {
    SampleLayout layout = *previous;
    layout.first_row = start;
    return layout;
  }
  return assume_layout(head, start, best, name, table);
}

}  // namespace hbplan
