// Text for a terminal. Everything added is made printable, so users' text cannot drive the terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"

namespace hbplan {

// Nothing depends on a style alone.
enum class Style { plain, bold, dim, good, note, warning, error };

Style style_of(Severity severity);

// In terminal columns: Chinese characters take two.
size_t display_width(std::string_view text);

class Page {
 public:
  static constexpr size_t kWidth = 110;

  explicit Page(bool colour) : colour_(colour) {}

  Page& add(std::string_view text, Style style = Style::plain);
  // Adds the text and ends the line.
  Page& line(std::string_view text = "", Style style = Style::plain);
  // The same, broken at blanks, with further lines starting where this text does.
  Page& wrapped(std::string_view text, Style style = Style::plain);
  // A blank line, unless there is one already.
  Page& gap();
  // A gap and a title.
  Page& heading(std::string_view title);
  // "  name    text", with the texts of a section in one column.
  Page& item(std::string_view name, std::string_view text);
  // The first row is the header. `alignment` has an 'l' or an 'r' for each column.
  Page& table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void end_line();

  bool colour_;
  std::string text_;
  size_t column_ = 0;
};

}  // namespace hbplan
