#include "base/units.h"
#include "cli/input.h"
#include "cli/output.h"
#include "report/findings_text.h"
#include "report/json.h"

namespace hbplan {
namespace {

Exit run(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.list("PATH");
  const LintResult result = lint_files(paths, RuleBook::built_in(), thread_count(arguments));
  if (result.tables.empty() && result.findings.empty()) {
    throw Error(fmt::format("found no table to check in {}", list_in_prose(paths)),
                "name a spec, or a folder that holds some");
  }
  if (arguments.text("--format") == "json") {
    print_result(arguments, to_json(result));
  } else {
    Page page = result_page(arguments);
    write_findings(result.findings, page);
    page.line(fmt::format("Checked {} in {}: {}.", format_count(result.tables.size(), "table"),
                          format_count(result.files, "file"), count_findings(result.findings)));
    print_result(arguments, page.text());
  }
  return exit_for(result.findings, arguments);
}

}  // namespace

Command lint_command() {
  return {"lint",
          "Check schema files, without reading samples",
          "hbplan lint schemas/",
          {{"PATH", Option::Kind::list, "Files or folders"},
           format_option({"text", "json"}),
           output_option(),
           fail_on_option(),
           threads_option()},
          run};
}

}  // namespace hbplan
