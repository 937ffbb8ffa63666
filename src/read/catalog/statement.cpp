#include "read/catalog/statement.h"

#include <utf8.h>

#include "base/text.h"

namespace hbplan {

std::string java_text(const std::string& text) { return utf8::replace_invalid(text); }

Finding& Statement::report(std::string rule, Place place, const std::string& message,
                           const std::string& help) {
  return findings.emplace_back(Finding{
      .rule = std::move(rule), .span = span(place), .message = java_text(message), .help = java_text(help)});
}

Finding& Statement::refuse(std::string rule, Place place, const std::string& reason,
                           const std::string& help) {
  is_refused = true;
  return report(std::move(rule), place, fmt::format("{} refuses the statement: {}", runner, reason), help);
}

}  // namespace hbplan
