#include <algorithm>
#include <filesystem>

#include "base/units.h"
#include "cli/input.h"
#include "cli/output.h"
#include "lint/engine.h"
#include "model/refusals.h"
#include "spec/splits_file.h"
#include "write/write_java.h"
#include "write/write_shell.h"

namespace hbplan {
namespace {

// Gives warnings and no errors: the file may be written later, or be on the machine where the shell runs.
Findings doubts_about_splits_file(const std::string& path, const Table& table, const Arguments& arguments) {
  const auto warning = [](std::string message, std::string help) {
    return Findings{{.message = std::move(message), .help = std::move(help), .severity = Severity::warning}};
  };
  const std::string command =
      fmt::format("`hbplan splits {}{} -o {}`", arguments.text("SPEC"),
                  arguments.has("--regions") ? " --regions " + arguments.text("--regions") : "", path);
  if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable)) {
    return warning(
        fmt::format("the splits file {} is missing, and `create` fails without it", path),
        fmt::format("write it with {}; the shell looks for it from its working directory", command));
  }
  std::vector<Bytes> keys;
  Plan plan;
  try {
    Findings shown_by_the_comparison;
    for (const SplitKey& key : read_splits_file(read_source(path), shown_by_the_comparison))
      keys.push_back(key.bytes);
    plan = require_plan(table, arguments);
  } catch (const Error& error) {
    return warning(fmt::format("the keys in {} were not checked: {}", path, error.what()),
                   error.findings()[0].help);
  }
  std::ranges::sort(keys);  // As HBase does.
  const std::span<const Bytes> planned = plan.regions.boundaries();
  const auto [found, wanted] = std::ranges::mismatch(keys, planned);
  if (found == keys.end() && wanted == planned.end()) return {};
  const std::string difference =
      keys.size() != planned.size()
          ? fmt::format("it has {}, and the plan has {}", format_count(keys.size(), "key"),
                        format_count(planned.size()))
          : fmt::format("it has `{}` where the plan has `{}`", abbreviate(to_string_binary(*found)),
                        abbreviate(to_string_binary(*wanted)));
  return warning(fmt::format("{} holds other keys than this spec's splits: {}", path, difference),
                 fmt::format("write it again with {}, or give `ddl` the --regions and --sample that it was "
                             "written with",
                             command));
}

Exit run_ddl(const Arguments& arguments) {
  auto [config, spec] = load_design(arguments);
  const Table& table = spec.table;
  const bool is_java = arguments.text("--lang") == "java";
  const std::string splits_file = arguments.text("--splits-file");
  if (is_java && !splits_file.empty())
    throw Error("--splits-file is for the shell", "leave it out: the Java class holds the split keys itself");

  check_refusals(table, spec.findings);
  config.rules.complete(spec.findings);
  print_findings(spec.findings);
  if (!spec.findings.empty() && spec.findings[0].severity == Severity::error) return Exit::findings;
  spec.findings.clear();
  if (!splits_file.empty()) print_findings(doubts_about_splits_file(splits_file, table, arguments));
  const Plan plan = splits_file.empty() ? require_plan(table, arguments) : Plan();
  print_result(arguments, is_java ? write_java_ddl(table, plan.regions.boundaries())
                                  : write_shell_ddl(table, plan.regions.boundaries(), splits_file));
  if (plan.key_drifts) {
    lint_splits(table, plan, config.rules, spec.findings);
    config.rules.complete(spec.findings);
    print_findings(spec.findings);
  }
  return Exit::passed;
}

}  // namespace

Command ddl_command() {
  return {
      "ddl", "Write the statements that create the namespace and the table",
      "hbplan ddl events.yaml | hbase shell -n",
      with_sample_options({spec_option(),
                           {"--lang", Option::Kind::text, "The language (default: shell)", {"shell", "java"}},
                           {"--splits-file", Option::Kind::path,
                            "Name this SPLITS_FILE, as `splits -o` wrote it, instead of listing the keys"},
                           regions_option(),
                           output_option()}),
      run_ddl};
}

}  // namespace hbplan
