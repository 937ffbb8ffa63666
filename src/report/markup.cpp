#include "report/markup.h"

#include "base/text.h"

namespace hbplan {
namespace {

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

template <typename Plain, typename Code>
std::string mark_code(std::string_view text, const Plain& plain, const Code& code) {
  const std::vector<std::string_view> pieces = split(text, '`');
  // If a value has a backtick of its own, we cannot tell what is code, so nothing is marked.
  if (pieces.size() % 2 == 0 || text.find("``") != std::string_view::npos) return plain(text);
  std::string marked;
  for (size_t i = 0; i < pieces.size(); ++i) marked += i % 2 == 0 ? plain(pieces[i]) : code(pieces[i]);
  return marked;
}

}  // namespace

std::string escape_html(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
  std::string escaped = join(lines, "\n");
  for (const auto& [mark, entity] : {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    escaped = replace_all(escaped, mark, entity);
  return escaped;
}

std::string escape_markdown(std::string_view text) {
  const std::string line = ' ' + printable(text) + ' ';
  std::string escaped;
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const char before = line[i - 1], c = line[i], after = line[i + 1];
    const bool is_markup = c == '_' ? !is_alphanumeric(before) || !is_alphanumeric(after)
                                    : std::string_view("\\`*[]|~#$").find(c) != std::string_view::npos;
    if (is_markup) escaped += '\\';
    escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
    // Links, mentions and emoji are found after escapes are undone, but not across a comment.
    const bool starts_link =
        c == '@' || c == '#' || (c == ':' && (after == '/' || !is_alphanumeric(before))) ||
        (c == '.' && equal_ignoring_case(line.substr(std::max<size_t>(i, 3) - 3, 3), "www"));
    if (starts_link && after != ' ') escaped += "<!---->";
  }
  return escaped;
}

std::string html_prose(std::string_view text) {
  return mark_code(text, escape_html,
                   [](std::string_view code) { return "<code>" + escape_html(code) + "</code>"; });
}

std::string markdown_prose(std::string_view text) {
  return mark_code(text, escape_markdown, [](std::string_view code) {
    // Markdown renderers differ on `|` in a table's code span, and a tag must stay text in all of them.
    return code.find_first_of("|<") == std::string_view::npos ? '`' + printable(code) + '`'
                                                              : "<code>" + escape_markdown(code) + "</code>";
  });
}

std::string printable_lines(const std::vector<std::string>& lines) {
  std::vector<std::string> safe;
  for (const std::string& line : lines) safe.push_back(printable(line));
  return join(safe, "\n");
}

std::string fence_for(std::string_view code) {
  size_t longest = 2, run = 0;
  for (const char c : code) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return std::string(longest + 1, '`');
}

}  // namespace hbplan
