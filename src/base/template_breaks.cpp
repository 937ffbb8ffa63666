#include "base/template_breaks.h"

#include "base/text.h"

namespace hbplan {
namespace {

constexpr std::string_view kBreak = "\x01";

}  // namespace

std::string hide_breaks(std::string_view source) {
  std::string hidden;
  for (const std::string_view line : split(trim(source), '\n')) {
    const bool is_section = line.starts_with("{{#") || line.starts_with("{{^") || line.starts_with("{{/");
    hidden.append(line).append(is_section && line.find("}}") + 2 == line.size() ? "" : kBreak);
  }
  return hidden;
}

std::string show_breaks(std::string_view rendered) { return replace_all(rendered, kBreak, "\n"); }

}  // namespace hbplan
