#include "workload/formats/field_splitter.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"

namespace hbplan {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

bool starts_value(std::string_view text, size_t quote, const TextDialect& dialect) {
  while (dialect.padded && quote > 0 && text[quote - 1] == ' ') --quote;
  return quote == 0 || text[quote - 1] == dialect.delimiter || is_line_end(text[quote - 1]);
}

// Of a quote inside a quoted value.
bool is_escaped(std::string_view text, size_t quote, const TextDialect& dialect) {
  return dialect.quoting == Quoting::backslash && (quote - text.find_last_not_of('\\', quote - 1)) % 2 == 0;
}

// The delimiters before the first line end. Counting stops once there are more than a whole row has.
template <typename Iterator>
size_t count_delimiters(Iterator at, const Iterator& end, const TextDialect& dialect) {
  size_t count = 0;
  for (; at != end && !is_line_end(*at) && count < dialect.whole_row; ++at)
    count += *at == dialect.delimiter ? 1 : 0;
  return count;
}

size_t delimiters_before(std::string_view text, size_t at, const TextDialect& dialect) {
  return count_delimiters(std::reverse_iterator(text.begin() + at), text.rend(), dialect);
}

size_t delimiters_from(std::string_view text, size_t at, const TextDialect& dialect) {
  return count_delimiters(text.begin() + at, text.end(), dialect);
}

// Whether the line that ends here, and the next that is not empty, each have enough values for a row.
bool parts_whole_rows(std::string_view text, size_t line_end, const TextDialect& dialect) {
  if (dialect.whole_row < 2 || delimiters_before(text, line_end, dialect) + 1 < dialect.whole_row)
    return false;
  const size_t next = text.find_first_not_of("\r\n", line_end);
  return next != kNowhere && delimiters_from(text, next, dialect) + 1 >= dialect.whole_row;
}

// The quote that closes a value, or kNowhere.
size_t find_closing_quote(std::string_view text, size_t opening, const TextDialect& dialect) {
  for (size_t quote = text.find('"', opening + 1); quote != kNowhere; quote = text.find('"', quote + 1)) {
    if (is_escaped(text, quote, dialect)) continue;
    if (!text.substr(quote).starts_with("\"\"")) return quote;
    ++quote;
  }
  return kNowhere;
}

// Just past the last row end in [from, to), or 0. A CR at the very end may be half of a CRLF.
size_t after_last_row_end(std::string_view text, size_t from, size_t to) {
  for (size_t at = to; at > from; --at) {
    if (text[at - 1] == '\n' || (text[at - 1] == '\r' && at < text.size())) return at;
  }
  return 0;
}

// The same over the rest of the text, passing over quoted values. `first` must be outside quotes.
size_t after_last_unquoted_row_end(std::string_view text, size_t first, const TextDialect& dialect) {
  size_t length = 0;
  for (size_t outside = first; outside < text.size();) {
    size_t quote = text.find('"', outside);
    while (quote != kNowhere && !starts_value(text, quote, dialect)) quote = text.find('"', quote + 1);
    length = std::max(length, after_last_row_end(text, outside, std::min(quote, text.size())));
    if (quote != kNowhere) quote = find_closing_quote(text, quote, dialect);
    outside = quote == kNowhere ? text.size() : quote + 1;
  }
  return length;
}

// Whether the line has a whole row's values even if the quote at `opening` is plain text.
bool is_whole_without_quotes(std::string_view text, size_t opening, const TextDialect& dialect) {
  return dialect.whole_row > 0 &&
         delimiters_before(text, opening, dialect) + delimiters_from(text, opening, dialect) + 1 ==
             dialect.whole_row;
}

// Whether a quoted value that closes at `closing` is followed only by blanks, up to its end.
bool closes_cleanly(std::string_view text, size_t closing, size_t end) {
  return closing < text.size() &&
         (end == closing + 1 || trim(text.substr(closing + 1, end - closing - 1)).empty());
}

}  // namespace

void FieldSplitter::start(std::string_view text, const TextDialect& dialect, Arena& arena) {
  if (capacity_ < text.size() + 65) {
    capacity_ = text.size() + text.size() / 8 + 65;
    marks_ = std::make_unique_for_overwrite<uint32_t[]>(capacity_);
  }
  counts_ = find_marks(text, dialect.delimiter, dialect.quoting != Quoting::none, marks_.get());
  marks_[counts_.marks] = static_cast<uint32_t>(text.size());
  text_ = text;
  dialect_ = dialect;
  arena_ = &arena;
  mark_ = marks_.get();
  at_ = quoted_line_ends_ = stray_quotes_ = 0;
}

std::string_view FieldSplitter::read_unquoted(size_t start, const uint32_t*& mark) {
  ++stray_quotes_;
  while (*mark < text_.size() && text_[*mark] == '"') ++mark;
  return text_.substr(start, *mark - start);
}

std::string_view FieldSplitter::read_with_quotes(size_t start, const uint32_t*& mark, Fault& fault) {
  const auto is_quote = [&](size_t at) { return at < text_.size() && text_[at] == '"'; };
  const size_t opening = *mark;
  if (opening != start && !starts_value(text_, opening, dialect_)) return read_unquoted(start, mark);

  const uint32_t* end = mark + 1;
  bool has_escapes = false, has_delimiter = false;
  size_t line_ends = 0;
  for (; *end < text_.size(); ++end) {
    if (text_[*end] == '"') {
      if (is_escaped(text_, *end, dialect_)) continue;
      if (!is_quote(*end + 1)) break;
      has_escapes = true;
      ++end;
    } else if (text_[*end] == dialect_.delimiter) {
      has_delimiter = true;
    } else if (parts_whole_rows(text_, *end, dialect_)) {
      return read_unquoted(start, mark);
    } else if (!text_.substr(*end).starts_with("\r\n")) {
      ++line_ends;
    }
  }
  const size_t closing = *end;
  while (is_quote(*end)) ++end;
  if (!closes_cleanly(text_, closing, *end)) {
    if (dialect_.whole_row > 0) return read_unquoted(start, mark);
    fault = closing == text_.size() ? Fault::unclosed_quote : Fault::text_after_quote;
    // The lines that it ran over may be good records, which must not be skipped with this one.
    if (line_ends > 0) return read_unquoted(start, mark);
  } else if (has_delimiter && line_ends == 0 && is_whole_without_quotes(text_, opening, dialect_)) {
    return read_unquoted(start, mark);
  }
  mark = end;
  quoted_line_ends_ += line_ends;
  const std::string_view value(text_.data() + opening + 1, closing - opening - 1);
  if (dialect_.quoting == Quoting::backslash) has_escapes |= value.find('\\') != kNowhere;
  return has_escapes ? unescape(value) : value;
}

std::string_view FieldSplitter::unescape(std::string_view value) {
  char* const first = arena_->allocate(value.size());
  char* out = first;
  for (size_t i = 0; i < value.size(); ++i) {
    const bool is_escape = value[i] == '"' || (value[i] == '\\' && dialect_.quoting == Quoting::backslash &&
                                               value.substr(i + 1, 1).find_first_of("\"\\") == 0);
    if (is_escape && i + 1 < value.size()) ++i;
    *out++ = value[i];
  }
  return {first, out};
}

std::vector<std::string_view> FieldSplitter::read_row(Fault& fault) {
  std::vector<std::string_view> values;
  read_row(fault, [&](size_t /*column*/, std::string_view value) { values.push_back(value); });
  return values;
}

std::optional<FieldSplitter::Grid> FieldSplitter::as_grid(size_t columns) const {
  if (!text_.ends_with('\n')) return std::nullopt;
  const bool crlf = text_.ends_with("\r\n");
  Grid grid;
  grid.text_ = text_.data();
  grid.marks_ = marks_.get();
  grid.stride_ = columns + (crlf ? 1 : 0);
  grid.rows_ = counts_.marks / grid.stride_;
  if (counts_.marks % grid.stride_ != 0 || counts_.delimiters != grid.rows_ * (columns - 1))
    return std::nullopt;
  // With the counts right and the line ends in their places, every other mark is a delimiter.
  for (size_t mark = grid.stride_ - 1; mark < counts_.marks; mark += grid.stride_) {
    const size_t at = marks_[mark];
    if (text_[at] != '\n' || (crlf && (at == 0 || text_[at - 1] != '\r'))) return std::nullopt;
  }
  return grid;
}

void FieldSplitter::Grid::read_column(size_t column, std::string_view* values) const {
  const auto [text, marks, rows, stride] = std::tuple(text_, marks_ + column, rows_, stride_);
  values[0] = {text + start(column), text + marks[0]};
  for (size_t row = 1; row < rows; ++row)
    values[row] = {text + marks[row * stride - 1] + 1, text + marks[row * stride]};
}

size_t whole_rows_length(std::string_view text, const TextDialect& dialect) {
  if (dialect.quoting == Quoting::none || text.find('"') == kNowhere)
    return after_last_row_end(text, 0, text.size());
  for (size_t at = text.size(); dialect.whole_row > 1 && at-- > 0;) {
    if (is_line_end(text[at]) && parts_whole_rows(text, at, dialect))
      return text.find_first_not_of("\r\n", at);
  }

  // A lone quote that cannot open a value leaves us outside quotes, whatever came before. Starting from one
  // near the end spares reading all the text here, where only one thread can.
  size_t from = text.size() > 4096 ? text.size() - 4096 : 0;
  const auto follows_lone_quote = [&](size_t at) {
    return at > 1 && text[at - 1] == '"' && text[at] != '"' && text[at - 2] != '"' && text[at - 2] != '\\' &&
           !starts_value(text, at - 1, dialect);
  };
  while (from > 0 && !follows_lone_quote(from)) --from;
  for (const size_t first : {from, size_t{0}}) {
    const size_t length = after_last_unquoted_row_end(text, first, dialect);
    if (length > 0) return length;
  }
  return 0;
}

}  // namespace hbplan
