#include <algorithm>
#include <filesystem>

#include "base/units.h"
#include "cli/output.h"
#include "cli/spec_output.h"
#include "cli/version_option.h"
#include "lint/rules.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

std::string spec_of(const Table& table) {
  return (table.is_partial ? "# Incomplete: the script does not show all of this table.\n" : "") +
         write_spec(table);
}

// No legal name holds `+` or `%`, so no two tables share a file.
std::string file_name(const Table& table) {
  return replace_all(replace_all(printable(table.name), ":", "+"), "/", "%2F") + ".yaml";
}

void keep_only(const std::string& name, Schema& schema) {
  std::vector<std::string_view> names;
  for (const Spec& spec : schema.specs) names.push_back(spec.table.name);
  if (std::find(names.begin(), names.end(), name) == names.end())
    throw Error(fmt::format("the script leaves no table `{}`", name), suggest(name, names));
  std::erase_if(schema.specs, [&](const Spec& spec) { return spec.table.name != name; });
  std::erase_if(schema.findings,
                [&](const Finding& finding) { return !finding.table.empty() && finding.table != name; });
}

Exit run_import(const Arguments& arguments) {
  const Source source = read_source(arguments.text("FILE"));
  // The cluster stays in the configuration, and is not copied into each spec.
  Schema schema = read_definitions(source, {.hbase = defaults_for(source, arguments).hbase}, Purpose::import);
  if (arguments.has("--table") && !schema.specs.empty()) keep_only(arguments.text("--table"), schema);
  for (const Spec& spec : schema.specs)
    schema.findings.insert(schema.findings.end(), spec.findings.begin(), spec.findings.end());
  RuleBook::built_in().complete(schema.findings);
  print_findings(schema.findings);
  if (schema.specs.empty())
    throw Error(fmt::format("{} leaves no table to import", source->path()),
                "give `create` statements or the output of `describe`");
  const std::filesystem::path folder = arguments.text("--output");
  if (folder.native().ends_with('/') || std::filesystem::is_directory(folder)) {
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(folder, reported_by_the_write);
    std::vector<SpecFile> files;
    for (const Spec& spec : schema.specs)
      files.push_back({folder / file_name(spec.table), spec_of(spec.table)});
    write_spec_files(files, arguments);
    print_message(message_page().line(
        fmt::format("Wrote {} to {}", format_count(schema.specs.size(), "spec"), folder.native())));
  } else {
    std::vector<std::string> specs;
    for (const Spec& spec : schema.specs) specs.push_back(spec_of(spec.table));
    write_spec_files({{arguments.text("--output"), join(specs, "---\n")}}, arguments);
  }
  return exit_for(schema.findings, arguments);
}

}  // namespace

Command import_command() {
  Option output = output_option();
  output.help = "Write to this file, or to this folder/ with a file for each table";
  return {"import",
          "Write specs for the tables of a shell script or of `describe` output",
          "hbplan import tables.hbase -o specs/",
          {{"FILE", Option::Kind::path, "The script; - is standard input"},
           {"--table", Option::Kind::text, "Only this table"},
           version_option(),
           output,
           force_option(),
           fail_on_option()},
          run_import};
}

}  // namespace hbplan
