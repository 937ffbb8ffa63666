#include "read/catalog/migration.h"

#include "base/text.h"
#include "read/catalog/statement.h"

namespace hbplan {

void Migration::add(std::string_view command, std::string name, Span span) {
  steps_.push_back({std::string(command), std::move(name), std::move(span)});
}

void Migration::enable_again(std::string_view pattern) {
  for (Step& step : steps_) {
    if (step.command == "disable_all" && step.name == pattern) step.command.clear();
  }
}

void Migration::report(const std::function<bool(const std::string& name)>& is_made_again,
                       Findings& findings) const {
  if (!is_for_tables_in_use_) return;
  for (const Step& step : steps_) {
    if (step.command.empty() || (step.command == "drop" && is_made_again(step.name))) continue;
    const std::string name = abbreviate(java_text(step.name));
    Finding finding{.rule = "migration-drops-table", .span = step.span, .table = java_text(step.name)};
    if (step.command == "disable_all") {
      finding.message =
          fmt::format("every table that matches `{}` is left disabled, so reads and writes fail", name);
      finding.help = "add `enable_all` with the same pattern, or disable the tables in a script of its own";
    } else if (step.command == "drop_all") {
      finding.message = fmt::format("all the rows of every table that matches `{}` are deleted", name);
    } else {
      finding.message = fmt::format("all the rows of `{}` are deleted", name);
    }
    findings.push_back(std::move(finding));
  }
}

}  // namespace hbplan
