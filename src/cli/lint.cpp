#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "base/files.h"
#include "base/inputs.h"
#include "base/units.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/spec_output.h"
#include "cli/version_option.h"
#include "read/file_kinds.h"
#include "report/findings_ci.h"
#include "report/findings_text.h"
#include "report/json.h"
#include "review/baseline.h"
#include "review/fixes.h"

namespace hbplan {
namespace {

// One fix can uncover the next, as when a spec becomes readable.
constexpr size_t kMostFixRounds = 10;

struct Outcome {
  LintResult result;
  size_t baselined = 0;
  size_t edits = 0;
};

// Whether `lint` wrote the text. A report ends in a summary or a GitHub annotation, or is empty: the GitHub
// format has no lines when there are no findings.
bool is_report(std::string_view text) {
  const std::string_view last = split(trim(text), '\n').back();
  return last.empty() || last.starts_with("::") || (last.starts_with("Checked ") && last.ends_with('.'));
}

// `lint . -o report.txt` opens the last run's report.txt, since a .txt file may be a script. That makes it an
// input, and inputs are not overwritten unless this allows it.
void allow_replacing_if(const std::string& output, bool (*is_earlier_output)(std::string_view)) {
  if (std::error_code is_new; !has_script_name(output) || !std::filesystem::is_regular_file(output, is_new))
    return;
  std::ifstream file(output, std::ios::binary);
  if (is_earlier_output(std::string(std::istreambuf_iterator<char>(file), {}))) allow_replacing(output);
}

// `--write-baseline` takes a value, so the mistake `lint --write-baseline a.hbase b.hbase` would overwrite
// a.hbase.
void refuse_unless_baseline(const std::string& path) {
  if (std::error_code is_new; !names_a_file(path) || !std::filesystem::is_regular_file(path, is_new)) return;
  std::ifstream file(path, std::ios::binary);
  std::string start(256, '\0');
  start.resize(file.read(start.data(), static_cast<std::streamsize>(start.size())).gcount());
  if (file.is_open() && (start.empty() || is_baseline(start))) return;
  throw Error(fmt::format("will not write over {}: it is not a baseline", path),
              "name another file, or remove this one first");
}

void check_outputs(const Arguments& arguments) {
  const std::string report = arguments.text("--output"), baseline = arguments.text("--write-baseline");
  allow_replacing_if(report, is_report);
  allow_replacing_if(baseline, is_baseline);
  check_can_write(report);
  check_can_write(baseline);
  refuse_unless_baseline(baseline);
  const auto place = [](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  };
  if (names_a_file(report) && names_a_file(baseline) && place(report) == place(baseline))
    throw Error(fmt::format("the report would replace the baseline {}", baseline), "give each its own file");
}

Outcome lint_and_fix(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.list("PATH");
  if (arguments.has("--fix") && std::ranges::count(paths, "-") > 0)
    throw Error("--fix cannot change standard input", "name a file");
  const bool uses_baseline = arguments.has("--baseline") && !arguments.has("--write-baseline");
  const Source baseline = uses_baseline ? read_source(arguments.text("--baseline")) : nullptr;
  const LintOptions options{arguments.text("--config"), given_version(arguments), thread_count(arguments)};
  Outcome outcome;
  for (size_t round = 0;; ++round) {
    outcome.result = lint_files(paths, options);
    check_outputs(arguments);
    if (baseline) outcome.baselined = drop_baselined(outcome.result.findings, baseline);
    // Also without --fix, so that no report offers a fix that would be refused.
    const std::vector<FixedFile> fixed = try_safe_fixes(outcome.result.findings, options);
    const size_t edits = arguments.has("--fix") && round < kMostFixRounds ? write_fixes(fixed) : 0;
    if (edits == 0) return outcome;
    outcome.edits += edits;
  }
}

std::string as_text(const Outcome& outcome, Page page) {
  const LintResult& result = outcome.result;
  write_findings(result.findings, page);
  page.add(fmt::format("Checked {} in {}: {}.", format_count(result.tables.size(), "table"),
                       format_count(result.files, "file"), count_findings(result.findings)));
  if (outcome.baselined > 0)
    page.add(fmt::format(" The baseline holds {}.", format_count(outcome.baselined)));
  if (outcome.edits > 0) page.add(fmt::format(" Made {}.", format_count(outcome.edits, "edit")));
  if (const auto fixable = std::ranges::count_if(result.findings, has_safe_fix))
    page.add(fmt::format(" --fix mends {}.", format_count(fixable, "finding")));
  return page.line().text();
}

Exit run_lint(const Arguments& arguments) {
  Outcome outcome = lint_and_fix(arguments);
  LintResult& result = outcome.result;
  if (result.tables.empty() && result.rules.empty() && !arguments.has("--allow-empty")) {
    throw Error(fmt::format("found no table to check in {}", list_in_prose(arguments.list("PATH"))),
                "name a spec or a script, or a folder that holds some; --allow-empty lets a migration that "
                "only drops tables pass");
  }
  if (arguments.has("--write-baseline")) {
    const std::string path = arguments.text("--write-baseline");
    write_file(path, write_baseline(result.findings, path));
    outcome.baselined = std::exchange(result.findings, {}).size();
  }
  const std::string format = arguments.text("--format");
  print_result(arguments, format == "json"     ? to_json(result)
                          : format == "sarif"  ? to_sarif(result)
                          : format == "github" ? to_github(result)
                          : format == "gitlab" ? to_gitlab(result)
                          : format == "junit"  ? to_junit(result)
                                               : as_text(outcome, result_page(arguments)));
  return exit_for(result.findings, arguments);
}

}  // namespace

Command lint_command() {
  return {
      "lint",
      "Check specs, shell scripts and describe output, without reading samples",
      "hbplan lint schemas/",
      {{"PATH", Option::Kind::list, "Files or folders"},
       config_option(),
       version_option(),
       {"--fix", Option::Kind::flag, "Apply the fixes that change no key bytes and delete no data"},
       {"--baseline", Option::Kind::path, "Leave out the findings that this file lists"},
       {"--write-baseline", Option::Kind::path, "Accept all present findings, by listing them in this file"},
       {"--allow-empty", Option::Kind::flag, "Pass if the files hold no table, as a commit hook should"},
       format_option({"text", "json", "sarif", "github", "gitlab", "junit"}),
       output_option(),
       fail_on_option(),
       threads_option()},
      run_lint};
}

}  // namespace hbplan
