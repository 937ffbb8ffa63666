#include "report/page.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/ci_commands.h"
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

void Page::put(std::string_view text, Style style) {
  constexpr std::array kCodes{"", "1", "2", "1;32", "1;36", "1;33", "1;31"};
  const std::string safe = printable(text);
  column_ += display_width(safe);
  if (colour_ && style != Style::plain && !safe.empty()) {
    text_ += fmt::format("\x1B[{}m{}\x1B[0m", kCodes[static_cast<size_t>(style)], safe);
  } else {
    text_ += safe;
  }
}

void Page::end_line() {
  while (column_ > 0 && text_.ends_with(' ')) text_.pop_back();
  const size_t start = text_.rfind('\n') + 1;
  text_.replace(start, std::string::npos, without_ci_commands(text_.substr(start)));
  text_ += '\n';
  column_ = 0;
}

void Page::put_wrapped(std::string_view text, Style style) {
  const size_t indent = column_;
  std::string current;
  size_t width = 0;
  for (const std::string_view word : split(text, ' ')) {
    const bool in_code = std::count(current.begin(), current.end(), '`') % 2 == 1;
    if (width > 0 && !in_code && indent + width + display_width(word) > kWidth) {
      put(trim(current), style);
      end_line();
      put(std::string(indent, ' '), Style::plain);
      current.clear();
      width = 0;
    }
    current.append(word) += ' ';
    width += display_width(word) + 1;
  }
  current.pop_back();
  put(current, style);
  end_line();
}

void Page::note_text(std::string_view text, Style style) {
  (column_ == 0 && style == Style::bold ? title_ : unfinished_) += text;
}

void Page::note_line_end() {
  const std::string line = std::exchange(unfinished_, "");
  if (!title_.empty()) {
    outline_.push_back(
        {std::exchange(title_, ""), std::string(trim(line.substr(line.starts_with(':') ? 1 : 0)))});
  } else if (!line.empty()) {
    note_row(line.starts_with(' ') ? Block::Kind::code : Block::Kind::remark, {line});
  }
}

void Page::note_row(Block::Kind kind, std::vector<std::string> row) {
  if (outline_.empty()) return;
  std::vector<Block>& blocks = outline_.back().blocks;
  if (blocks.empty() || blocks.back().kind != kind || kind == Block::Kind::remark) blocks.push_back({kind});
  blocks.back().rows.push_back(std::move(row));
}

Page& Page::add(std::string_view text, Style style) {
  note_text(text, style);
  put(text, style);
  return *this;
}

Page& Page::line(std::string_view text, Style style) {
  add(text, style).end_line();
  note_line_end();
  return *this;
}

Page& Page::wrapped(std::string_view text, Style style) {
  note_text(text, style);
  put_wrapped(text, style);
  note_line_end();
  return *this;
}

Page& Page::gap() { return text_.ends_with("\n\n") ? *this : line(); }

Page& Page::heading(std::string_view title) { return gap().line(title, Style::bold); }

Page& Page::item(std::string_view name, std::string_view text) {
  note_row(Block::Kind::items, {std::string(name), std::string(text)});
  put(fmt::format("  {:<14} ", name), Style::dim);
  put_wrapped(text, Style::plain);
  return *this;
}

Page& Page::legend(std::string_view text) {
  note_row(Block::Kind::remark, {std::string(text)});
  put(fmt::format("  {}", text), Style::dim);
  end_line();
  return *this;
}

Page& Page::table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  if (!outline_.empty()) outline_.back().blocks.push_back({Block::Kind::table, rows, std::string(alignment)});
  std::vector<size_t> widths(alignment.size());
  for (const std::vector<std::string>& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(printable(row[i])));
  }
  for (const std::vector<std::string>& row : rows) {
    std::string text;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(printable(row[i])), ' ');
      text += "  " + (alignment[i] == 'r' ? padding + row[i] : row[i] + padding);
    }
    put(text.substr(0, text.find_last_not_of(' ') + 1), &row == rows.data() ? Style::dim : Style::plain);
    end_line();
  }
  return *this;
}

}  // namespace hbplan
