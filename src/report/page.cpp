#include "report/page.h"

#include <algorithm>
#include <array>

#include "base/ci_commands.h"
#include "base/expect.h"
#include "base/text.h"

namespace hbplan {

Style style_of(Severity severity) {
  return severity == Severity::error     ? Style::error
         : severity == Severity::warning ? Style::warning
                                         : Style::note;
}

size_t display_width(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
    return text.size();
  // fmt knows the widths, and shows them only in how much it pads.
  const size_t room = 2 * text.size();
  return room - (fmt::format("{:<{}}", text, room).size() - text.size());
}

Page& Page::add(std::string_view text, Style style) {
  constexpr std::array kCodes{"", "1", "2", "1;32", "1;36", "1;33", "1;31"};
  const std::string safe = printable(text);
  column_ += display_width(safe);
  if (colour_ && style != Style::plain && !safe.empty()) {
    text_ += fmt::format("\x1B[{}m{}\x1B[0m", kCodes[static_cast<size_t>(style)], safe);
  } else {
    text_ += safe;
  }
  return *this;
}

void Page::end_line() {
  while (column_ > 0 && text_.ends_with(' ')) text_.pop_back();
  const size_t start = text_.rfind('\n') + 1;
  text_.replace(start, std::string::npos, without_ci_commands(text_.substr(start)));
  text_ += '\n';
  column_ = 0;
}

Page& Page::line(std::string_view text, Style style) {
  add(text, style).end_line();
  return *this;
}

Page& Page::wrapped(std::string_view text, Style style) {
  const size_t indent = column_;
  std::string current;
  size_t width = 0;
  for (const std::string_view word : split(text, ' ')) {
    const bool in_code = std::count(current.begin(), current.end(), '`') % 2 == 1;
    if (width > 0 && !in_code && indent + width + display_width(word) > kWidth) {
      line(trim(current), style).add(std::string(indent, ' '));
      current.clear();
      width = 0;
    }
    current.append(word) += ' ';
    width += display_width(word) + 1;
  }
  current.pop_back();
  return line(current, style);
}

Page& Page::gap() { return text_.ends_with("\n\n") ? *this : line(); }

Page& Page::heading(std::string_view title) { return gap().line(title, Style::bold); }

Page& Page::item(std::string_view name, std::string_view text) {
  return add(fmt::format("  {:<14} ", name), Style::dim).wrapped(text);
}

Page& Page::table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<size_t> widths(alignment.size());
  for (const std::vector<std::string>& row : rows) {
    expect(row.size() <= alignment.size());
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(printable(row[i])));
  }
  for (const std::vector<std::string>& row : rows) {
    std::string text;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(printable(row[i])), ' ');
      text += "  " + (alignment[i] == 'r' ? padding + row[i] : row[i] + padding);
    }
    line(text.substr(0, text.find_last_not_of(' ') + 1), &row == rows.data() ? Style::dim : Style::plain);
  }
  return *this;
}

}  // namespace hbplan
