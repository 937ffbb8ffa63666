#include "workload/field_splitter.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"

namespace hbplan {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool starts_value(std::string_view text, size_t quote, char delimiter, bool skip_blanks) {
  while (skip_blanks && quote > 0 && text[quote - 1] == ' ') --quote;
  return quote == 0 || text[quote - 1] == delimiter || text[quote - 1] == '\n' || text[quote - 1] == '\r';
}

// Just past the last row end in [from, to), or 0. A CR at the very end may be half of a CRLF.
size_t after_last_row_end(std::string_view text, size_t from, size_t to) {
  for (size_t at = to; at > from; --at) {
    if (text[at - 1] == '\n' || (text[at - 1] == '\r' && at < text.size())) return at;
  }
  return 0;
}

}  // namespace

void FieldSplitter::start(std::string_view text, char delimiter, bool skip_blanks, Arena& arena) {
  if (capacity_ < text.size() + 65) {
    capacity_ = text.size() + text.size() / 8 + 65;
    marks_ = std::make_unique_for_overwrite<uint32_t[]>(capacity_);
  }
  counts_ = find_marks(text, delimiter, marks_.get());
  marks_[counts_.marks] = static_cast<uint32_t>(text.size());
  text_ = text;
  delimiter_ = delimiter;
  skip_blanks_ = skip_blanks;
  arena_ = &arena;
  mark_ = marks_.get();
  at_ = quoted_line_ends_ = 0;
}

std::string_view FieldSplitter::read_with_quotes(size_t start, const uint32_t*& mark, Fault& fault) {
  const auto is_quote = [&](size_t at) { return at < text_.size() && text_[at] == '"'; };
  const size_t opening = *mark;
  if (opening != start && !starts_value(text_, opening, delimiter_, skip_blanks_)) {
    while (is_quote(*mark)) ++mark;
    return text_.substr(start, *mark - start);
  }

  bool has_escapes = false;
  for (++mark; *mark < text_.size(); ++mark) {
    if (text_[*mark] == '\n' || (text_[*mark] == '\r' && !text_.substr(*mark).starts_with("\r\n")))
      ++quoted_line_ends_;
    if (!is_quote(*mark)) continue;
    if (!is_quote(*mark + 1)) break;
    has_escapes = true;
    ++mark;
  }
  const size_t closing = *mark;
  while (is_quote(*mark)) ++mark;
  if (closing == text_.size()) {
    fault = Fault::unclosed_quote;
  } else if (*mark != closing + 1 && !trim(text_.substr(closing + 1, *mark - closing - 1)).empty()) {
    fault = Fault::text_after_quote;
  }

  const std::string_view value = text_.substr(opening + 1, closing - opening - 1);
  if (!has_escapes) return value;
  char* const first = arena_->allocate(value.size());
  char* out = first;
  for (size_t i = 0; i < value.size(); i += value[i] == '"' ? 2 : 1) *out++ = value[i];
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

size_t whole_rows_length(std::string_view text, char delimiter, bool skip_blanks) {
  if (text.find('"') == kNowhere) return after_last_row_end(text, 0, text.size());

  // A lone quote that cannot open a value leaves us outside quotes, whatever came before. Starting from one
  // near the end spares reading all the text here, where only one thread can.
  size_t from = text.size() > 4096 ? text.size() - 4096 : 0;
  const auto follows_lone_quote = [&](size_t at) {
    return at > 1 && text[at - 1] == '"' && text[at] != '"' && text[at - 2] != '"' &&
           !starts_value(text, at - 1, delimiter, skip_blanks);
  };
  while (from > 0 && !follows_lone_quote(from)) --from;
  for (const size_t first : {from, size_t{0}}) {
    size_t length = 0;
    for (size_t outside = first; outside < text.size();) {
      size_t quote = text.find('"', outside);
      while (quote != kNowhere && !starts_value(text, quote, delimiter, skip_blanks))
        quote = text.find('"', quote + 1);
      length = std::max(length, after_last_row_end(text, outside, std::min(quote, text.size())));
      if (quote != kNowhere) quote = text.find('"', quote + 1);
      while (quote != kNowhere && text.substr(quote).starts_with("\"\"")) quote = text.find('"', quote + 2);
      outside = quote == kNowhere ? text.size() : quote + 1;
    }
    if (length > 0) return length;
  }
  return 0;
}

}  // namespace hbplan
