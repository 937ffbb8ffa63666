// Splits delimited text into rows of values.
//
// A quote opens a value only at its start, and elsewhere is plain text. LF, CRLF and CR all end a row.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "key/arena.h"
#include "workload/formats/dialect.h"
#include "workload/formats/find_marks.h"

namespace hbplan {

class FieldSplitter {
 public:
  enum class Fault { none, unclosed_quote, text_after_quote };

  // `text` needs kReadAhead bytes after it. Values that had to be unescaped go into `arena`.
  void start(std::string_view text, const TextDialect& dialect, Arena& arena);

  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  // Where the next row starts.
  [[nodiscard]] size_t offset() const { return at_; }

  [[nodiscard]] size_t quoted_line_ends() const { return quoted_line_ends_; }
  // How many values so far held a quote that was taken as plain text.
  [[nodiscard]] size_t stray_quotes() const { return stray_quotes_; }

  // Reads a row, giving each value to `take(column, value)`. Returns the number of values; a blank line has
  // one.
  template <typename Take>
  size_t read_row(Fault& fault, const Take& take) {
    const char* const text = text_.data();
    const size_t size = text_.size();
    const uint32_t* mark = mark_;
    size_t at = at_;
    for (size_t column = 0;; ++column) {
      size_t end = *mark;
      char found = end < size ? text[end] : '\n';
      if (found == '"') [[unlikely]] {
        take(column, read_with_quotes(at, mark, fault));
        end = *mark;
        found = end < size ? text[end] : '\n';
      } else {
        take(column, std::string_view(text + at, end - at));
      }
      ++mark;
      at = end + 1;
      if (found == dialect_.delimiter) continue;
      const bool crlf = found == '\r' && at < size && text[at] == '\n';
      mark_ = mark + (crlf ? 1 : 0);
      at_ = at + (crlf ? 1 : 0);
      return column + 1;
    }
  }

  std::vector<std::string_view> read_row(Fault& fault);

  // The usual text has no quotes, and the same number of values and the same line end in every row. Each
  // value's place then follows from its row and column, and columns that nobody needs cost nothing.
  class Grid {
   public:
    [[nodiscard]] size_t rows() const { return rows_; }
    [[nodiscard]] uint32_t row_start(size_t row) const { return start(row * stride_); }
    void read_column(size_t column, std::string_view* values) const;

   private:
    friend class FieldSplitter;
    [[nodiscard]] uint32_t start(size_t mark) const { return mark == 0 ? 0 : marks_[mark - 1] + 1; }

    const char* text_;
    const uint32_t* marks_;
    size_t rows_, stride_;
  };
  // Null for any other text. Call it before read_row().
  [[nodiscard]] std::optional<Grid> as_grid(size_t columns) const;

 private:
  // Leaves `mark` at what ends the value.
  std::string_view read_with_quotes(size_t start, const uint32_t*& mark, Fault& fault);
  std::string_view read_unquoted(size_t start, const uint32_t*& mark);
  std::string_view unescape(std::string_view value);

  std::string_view text_;
  TextDialect dialect_;
  Arena* arena_ = nullptr;
  std::unique_ptr<uint32_t[]> marks_;  // The last is the size of the text.
  size_t capacity_ = 0;
  MarkCounts counts_;
  const uint32_t* mark_ = nullptr;
  size_t at_ = 0;
  size_t quoted_line_ends_ = 0;
  size_t stray_quotes_ = 0;
};

// The length of the whole rows that `text` starts with; 0 if it holds none. `text` starts at the start of a
// row.
size_t whole_rows_length(std::string_view text, const TextDialect& dialect);

}  // namespace hbplan
