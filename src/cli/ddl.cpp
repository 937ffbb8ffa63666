#include "cli/input.h"
#include "cli/output.h"
#include "ddl/refusals.h"
#include "ddl/write_java.h"
#include "ddl/write_shell.h"
#include "lint/engine.h"

namespace hbplan {
namespace {

Exit run(const Arguments& arguments) {
  const Config config = load_config(arguments);
  const RuleBook& rules = config.rules;
  Spec spec = load_spec(arguments, config);
  const Table& table = spec.table;
  const bool is_java = arguments.text("--lang") == "java";
  const std::string splits_file = arguments.text("--splits-file");
  if (is_java && !splits_file.empty())
    throw Error("--splits-file is for the shell", "leave it out: the Java class holds the split keys itself");

  check_refusals(table, spec.findings);
  rules.complete(spec.findings);
  print_findings(spec.findings);
  if (!spec.findings.empty() && spec.findings[0].severity == Severity::error) return Exit::findings;
  spec.findings.clear();
  const Plan plan = splits_file.empty() ? require_plan(table, arguments) : Plan();
  print_result(arguments, is_java ? write_java_ddl(table, plan.regions.boundaries())
                                  : write_shell_ddl(table, plan.regions.boundaries(), splits_file));
  if (plan.key_drifts) {
    lint_splits(table, plan, rules, spec.findings);
    rules.complete(spec.findings);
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
      run};
}

}  // namespace hbplan
