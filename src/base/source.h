// Text files that findings point into, and places in them.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hbplan {

// Immutable once built, so threads may share it.
class SourceFile {
 public:
  // `first_line` numbers an excerpt, such as the one bad line of a large sample.
  SourceFile(std::string path, std::string text, size_t first_line = 1);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] size_t line_of(size_t offset) const;
  // The line that holds `offset`, without its line break, as a view into text().
  [[nodiscard]] std::string_view line_at(size_t offset) const;

 private:
  [[nodiscard]] size_t line_index(size_t offset) const;

  std::string path_;
  std::string text_;
  size_t first_line_;
  std::vector<size_t> line_starts_;
};

using Source = std::shared_ptr<const SourceFile>;

// A range of bytes in a file. The default span is nowhere: a value that nobody wrote.
struct Span {
  Source file;
  size_t offset = 0;
  size_t length = 0;

  explicit operator bool() const { return file != nullptr; }
  [[nodiscard]] size_t end() const { return offset + length; }
  [[nodiscard]] std::string_view text() const;
  // Both count from 1, and are 0 for nowhere. Columns count characters.
  [[nodiscard]] size_t line() const;
  [[nodiscard]] size_t column() const;
  [[nodiscard]] Span or_else(const Span& other) const { return file ? *this : other; }
};

Source make_source(std::string path, std::string text);

// Reads a whole file as it is; "-" is standard input. Throws Error if it is unreadable or over `max_bytes`.
Source read_source(const std::string& path, size_t max_bytes = size_t{64} << 20);

// The same text without a byte order mark. Throws Error, naming the line, if it is not UTF-8.
Source as_utf8(const Source& source);

}  // namespace hbplan
