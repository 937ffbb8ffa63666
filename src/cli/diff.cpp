#include "report/diff.h"

#include <algorithm>

#include "cli/input.h"
#include "cli/output.h"
#include "cli/script_input.h"
#include "model/refusals.h"
#include "model/stored_form.h"
#include "read/schema_file.h"
#include "write/write_shell.h"

namespace hbplan {
namespace {

// A table that was refused or not read would pass for one that is dropped, so either stops the run.
std::vector<Table> load_tables(const std::string& path, const Arguments& arguments) {
  const RuleBook& rules = RuleBook::built_in();
  const Source source = read_source(path);
  ScriptReading read;
  bool is_whole = true;
  if (is_script(*source)) {
    read = load_script(source, arguments);
    // What matters here is the difference between the two sides, not the steps within one.
    std::erase_if(read.findings, [](const Finding& f) {
      return f.rule.starts_with("alter-") || f.rule.ends_with("-alter");
    });
  } else {
    const Config config = config_for(source, arguments);
    for (Spec& spec : read_specs(source)) {
      config.fill_in(spec.table);
      if (spec.is_whole) check_refusals(as_stored(spec.table), spec.findings);
      is_whole = is_whole && spec.is_whole;
      read.findings.insert(read.findings.end(), spec.findings.begin(), spec.findings.end());
      read.tables.push_back(std::move(spec.table));
    }
  }
  rules.complete(read.findings);
  const auto hides_a_table = [&](const Finding& f) {
    return rules[f.rule].refused || f.table.empty() || f.rule == "wrong-order" ||
           f.rule == "migration-drops-table";
  };
  if (!is_whole || std::ranges::any_of(read.findings, hides_a_table)) {
    // Warnings alone would not say why there is no script.
    if (std::ranges::none_of(read.findings, [](const Finding& f) { return f.severity == Severity::error; })) {
      read.findings.push_back(
          {.message = fmt::format("{} cannot be compared: a diff would leave out what is marked above",
                                  source->path()),
           .help = "give a script that only creates or alters tables, with every statement written out"});
    }
    throw Error(read.findings);
  }
  if (read.tables.empty())
    throw Error(fmt::format("found no table in {}", source->path()),
                "name a spec, a script or the output of `describe`");
  print_findings(read.findings);
  return std::move(read.tables);
}

Exit run_diff(const Arguments& arguments) {
  const std::vector<Table> before = load_tables(arguments.text("OLD"), arguments);
  const std::vector<TableDiff> diffs =
      diff_tables(before, load_tables(arguments.text("NEW"), arguments), [&](const Table& table) {
        const bool has_no_keys = table.splits.kind == Splits::Kind::unknown;
        return write_shell_ddl(
            table, (has_no_keys ? Plan() : require_plan(table, arguments)).regions.boundaries(), "");
      });
  print_result(arguments, arguments.text("--format") == "json" ? to_json(diffs) : diff_script(diffs));
  const auto is_dear = [](const TableDiff& diff) { return !is_harmless(diff.changes[0].cost); };
  return std::any_of(diffs.begin(), diffs.end(), is_dear) ? Exit::findings : Exit::passed;
}

}  // namespace

Command diff_command() {
  return {"diff",
          "Say what a schema change costs, and write its `alter` statements",
          "hbplan diff live.txt events.yaml",
          {{"OLD", Option::Kind::path, "A spec, a script or `describe` output; - is standard input"},
           {"NEW", Option::Kind::path, "The same, as it should be"},
           version_option(),
           format_option({"text", "json"}),
           output_option()},
          run_diff};
}

}  // namespace hbplan
