#include "codegen/dialect.h"

#include "base/expect.h"
#include "base/resources.h"

namespace hbplan {

Code Dialect::helper(std::string_view name) const {
  Code spelt = helper_style(name);
  expect(resource(template_path()).find("{{#uses." + spelt + "}}") != std::string_view::npos);
  return spelt;
}

Code Dialect::call(std::string_view helper_name, const std::vector<Code>& arguments) const {
  return fmt::format("{}({})", helper(helper_name), join(arguments, ", "));
}

Code Dialect::long_call(const Code& before, const std::vector<Code>& arguments) const {
  const Code line = fmt::format("{}({})", before, join(arguments, ", "));
  return line.size() <= kCodeLineLength ? line : call_on_lines(before, arguments);
}

Code Dialect::new_name(std::string_view text, Scope& scope) const {
  const Code stem = variable_style(text);
  Code name = is_identifier(stem) ? stem : stem + "_";
  for (int suffix = 2; !scope.insert(name).second; ++suffix) name = stem + std::to_string(suffix);
  return name;
}

bool is_readable(const TimePattern& pattern) {
  std::set<char> units;
  for (const auto& [letter, width, literal] : pattern.tokens()) {
    if (letter == 0) continue;
    if ((letter == 'y' && width == 2) || (letter == 'S' && width > 6)) return false;
    if (!units.insert(letter).second) return false;
  }
  return units.contains('y') && units.contains('h') == units.contains('a');
}

}  // namespace hbplan
