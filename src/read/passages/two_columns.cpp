#include "read/passages/two_columns.h"

#include <algorithm>

#include "read/passages/passages.h"
#include "read/text/calls.h"

namespace hbplan {

bool is_two_column_heading(std::string_view line) {
  line = trim(line);
  return line.starts_with("DESCRIPTION") && trim(line.substr(11)) == "ENABLED";
}

std::vector<std::string_view> left_column(std::span<const std::string_view> lines) {
  std::vector<std::string_view> column;
  size_t margin = 0, width = 0;
  for (std::string_view line : lines.subspan(1)) {
    if (trim(line).empty() && column.empty()) continue;
    if (trim(line).empty() || line.find(" row(s) in ") != std::string_view::npos) break;
    if (column.empty()) {
      // Only the first line has a word in the right column, one blank after the left one.
      const size_t word = line.substr(0, line.find_last_not_of(" \t\r") + 1).rfind(' ');
      margin = skip_while(line, 0, is_blank);
      if (word == std::string_view::npos || word <= margin || line.find_first_of("'{") != margin) break;
      width = word - margin;
    }
    if (line.ends_with('\r')) line.remove_suffix(1);
    const size_t indent = skip_while(line, 0, is_blank);
    // Where the closing count was not copied, other text ends the table.
    const std::string_view last = column.empty() ? "" : column.back();
    if (trim(last).ends_with('}') && line.find_first_of(",]}", indent) != indent) break;
    column.push_back(line.substr(std::min(margin, indent), width));
  }
  return column;
}

// 0.94: {NAME => 't', KEY => 'value', FAMILIES => [{NAME => 'f'}, {NAME => 'g'}]}
// 0.96: 't', {TABLE_ATTRIBUTES => {KEY => 'value'}, {NAME => 'f'}, {NAME => 'g'}
std::optional<Snippet> as_later_describe(const Snippet& column) {
  const std::string_view text = column.text();
  const size_t name = text.find('\''), name_end = text.find('\'', name + 1);
  if (name_end == std::string_view::npos) return std::nullopt;
  const bool is_hash = text.starts_with('{');
  const size_t options_end = text.find(is_hash ? "FAMILIES" : "{NAME", name_end);
  const size_t families = text.find('{', options_end), end = text.find_last_of(is_hash ? ']' : '}');
  if (families == std::string_view::npos || end == std::string_view::npos || end < families)
    return std::nullopt;
  const size_t options = text.find_first_not_of(", ", name_end + 1);
  const Place place = column.place(options, options);
  Snippet described = column.slice(name + 1, name_end);
  if (options < options_end) {
    described.substitute(is_hash ? ", {" : ", ", place);
    described.append(column, options, text.find_last_not_of(", ", options_end - 1) + 1);
    if (is_hash) described.substitute("}", place);
  }
  described.substitute(kFamiliesHeading, place);
  described.append(column, families, is_hash ? end : end + 1);
  return described;
}

}  // namespace hbplan
