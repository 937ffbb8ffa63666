#include "report/diff.h"

#include <algorithm>

#include "cli/input.h"
#include "cli/output.h"
#include "cli/version_option.h"
#include "model/refusals.h"
#include "model/stored_form.h"
#include "read/definitions.h"
#include "write/write_shell.h"

namespace hbplan {
namespace {

// Throws Error if a table was refused or not read, since the diff would show it as dropped.
void require_comparable(const Source& source, bool is_whole, Findings& findings) {
  const RuleBook& rules = RuleBook::built_in();
  rules.complete(findings);
  const auto hides_a_table = [&](const Finding& f) {
    return rules[f.rule].refused || f.table.empty() || f.rule == "wrong-order" ||
           f.rule == "migration-drops-table";
  };
  if (is_whole && std::ranges::none_of(findings, hides_a_table)) return;
  // Warnings alone would not say why there is no script.
  if (std::ranges::none_of(findings, [](const Finding& f) { return f.severity == Severity::error; })) {
    findings.push_back(
        {.message = fmt::format("{} cannot be compared: a diff would leave out what is marked above",
                                source->path()),
         .help = "give a script that only creates or alters tables, with every statement written out"});
  }
  throw Error(findings);
}

std::vector<Table> tables_to_compare(const std::string& path, const Arguments& arguments) {
  const Source source = read_source(path);
  Schema schema = read_definitions(source, defaults_for(source, arguments), Purpose::check);
  Findings& findings = schema.findings;
  // What matters here is the difference between the two sides, not the steps within one.
  std::erase_if(findings,
                [](const Finding& f) { return f.rule.starts_with("alter-") || f.rule.ends_with("-alter"); });
  std::vector<Table> tables;
  for (Spec& spec : schema.specs) {
    if (spec.is_whole && !schema.has_checked_refusals) check_refusals(as_stored(spec.table), spec.findings);
    findings.insert(findings.end(), spec.findings.begin(), spec.findings.end());
    tables.push_back(std::move(spec.table));
  }
  require_comparable(source, std::ranges::all_of(schema.specs, &Spec::is_whole), findings);
  if (tables.empty())
    throw Error(fmt::format("found no table in {}", source->path()),
                "name a spec, a script or the output of `describe`");
  print_findings(findings);
  return tables;
}

Exit run_diff(const Arguments& arguments) {
  const std::vector<Table> before = tables_to_compare(arguments.text("OLD"), arguments);
  const std::vector<TableDiff> diffs =
      diff_tables(before, tables_to_compare(arguments.text("NEW"), arguments), [&](const Table& table) {
        const bool has_no_keys = table.splits.kind == Splits::Kind::unknown;
        return write_shell_ddl(
            table, (has_no_keys ? Plan() : require_plan(table, arguments)).regions.boundaries(), "");
      });
  print_result(arguments, arguments.text("--format") == "json" ? to_json(diffs) : diff_script(diffs));
  const auto is_costly = [](const TableDiff& diff) { return !is_harmless(diff.changes[0].cost); };
  return std::any_of(diffs.begin(), diffs.end(), is_costly) ? Exit::findings : Exit::passed;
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
