#include <filesystem>

#include "cli/input.h"
#include "cli/output.h"
#include "cli/spec_output.h"
#include "lint/hotspots.h"
#include "report/json.h"
#include "report/sections/advice.h"
#include "report/text.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

// Paths in a spec are relative to it, and the new one may lie elsewhere.
SpecFile spec_file(Table table, const fs::path& path) {
  const std::string sample = table.sample_path();
  if (sample == "-") {
    table.workload.sample.clear();
  } else if (!sample.empty() && !fs::path(table.workload.sample).is_absolute()) {
    table.workload.sample = fs::proximate(fs::absolute(sample), fs::absolute(path).parent_path());
  }
  table.splits.file.clear();
  return {path, write_spec(table)};
}

bool writes_own_spec(const Arguments& arguments) {
  std::error_code is_new;
  return names_a_file(arguments.text("--output")) &&
         fs::equivalent(arguments.text("--output"), arguments.text("SPEC"), is_new);
}

void write_specs(const Advice& advice, const Arguments& arguments) {
  const fs::path path = arguments.text("--output");
  std::vector<SpecFile> files{spec_file(advice.table, path)};
  files[0].edits_input = writes_own_spec(arguments);
  if (files[0].edits_input && advice.keeps_own && advice.indexes.empty()) return;
  for (const IndexTable& index : advice.indexes) {
    const std::string name =
        path.stem().string() + index.table.name.substr(advice.table.name.size()) + ".yaml";
    const SpecFile file = spec_file(index.table, path.parent_path() / name);
    if (names_a_file(path)) {
      files.push_back(file);
    } else {
      files[0].text += "---\n" + file.text;
    }
  }
  write_spec_files(files, arguments);
  Page log = message_page();
  for (const SpecFile& file : files) log.line("wrote " + file.path);
  print_message(log);
}

Exit run_advise(const Arguments& arguments) {
  Arguments without_output = arguments;
  without_output.values.erase("--output");
  const Arguments& for_loading = writes_own_spec(arguments) ? without_output : arguments;
  const auto [config, spec] = load_design(for_loading);
  if (spec.table.fields.empty()) {
    throw Error({.span = spec.table.span,
                 .message = "the spec has no fields to make a key of",
                 .help = "declare them, such as `fields: {user_id: string, ts: time}`"});
  }
  std::unique_ptr<Sample> sample = load_sample(spec.table, for_loading);
  if (!sample) sample = open_generated_sample(spec.table, sample_options(arguments));
  if (arguments.text("--output") == "-")
    throw Error("standard output is for the report", "give -o a file for the spec");
  const Advice advice =
      advise(spec.table, *sample, config.rules,
             {skew_limits(config.rules), sample->is_generated() ? estimate_from_spec(spec.table)
                                                                : estimate_from_sample(spec.table, *sample)});

  Page page = result_page(without_output);
  write_document(advice_document(advice), page);
  print_result(without_output, arguments.text("--format") == "json" ? to_json(advice) : page.text());
  if (arguments.has("--output")) write_specs(advice, arguments);
  return Exit::passed;
}

}  // namespace

Command advise_command() {
  Option output = output_option();
  output.help = "Write the advised spec here, and any index table's beside it";
  return {"advise", "Search for the row key that suits the queries and the workload",
          "hbplan advise events.yaml -o best.yaml",
          with_sample_options(
              {spec_option(), regions_option(), format_option({"text", "json"}), output, force_option()}),
          run_advise};
}

}  // namespace hbplan
