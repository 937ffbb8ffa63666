#include <filesystem>

#include "base/files.h"
#include "cli/input.h"
#include "cli/output.h"
#include "lint/engine.h"
#include "report/advice_text.h"
#include "report/json.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

// Paths in a spec are relative to it, and the new one may lie elsewhere.
void write_table(Table table, const fs::path& path, Page& log) {
  const std::string sample = table.sample_path();
  if (sample == "-") {
    table.workload.sample.clear();
  } else if (!sample.empty() && !fs::path(table.workload.sample).is_absolute()) {
    table.workload.sample = fs::proximate(fs::absolute(sample), fs::absolute(path).parent_path());
  }
  table.splits.file.clear();
  write_file(path, write_spec(table));
  log.line(fmt::format("wrote {}", path.string()));
}

void write_specs(const Advice& advice, const Arguments& arguments) {
  const fs::path path = arguments.text("--output");
  Page log = message_page();
  const bool is_same_file = fs::weakly_canonical(path) == fs::weakly_canonical(arguments.text("SPEC"));
  if (!is_same_file || !advice.keeps_own || !advice.indexes.empty()) write_table(advice.table, path, log);
  for (const IndexTable& index : advice.indexes) {
    const std::string name =
        path.stem().string() + index.table.name.substr(advice.table.name.size()) + ".yaml";
    write_table(index.table, path.parent_path() / name, log);
  }
  print_message(log);
}

Exit run(const Arguments& arguments) {
  const Config config = load_config(arguments);
  const RuleBook& rules = config.rules;
  const Spec spec = load_spec(arguments, config);
  if (spec.table.fields.empty()) {
    throw Error({.span = spec.table.span,
                 .message = "the spec has no fields to make a key of",
                 .help = "declare them, such as `fields: {user_id: string, ts: time}`"});
  }
  std::unique_ptr<Sample> sample = load_sample(spec.table, arguments);
  if (!sample) sample = open_generated_sample(spec.table, sample_options(arguments));
  if (arguments.text("--output") == "-")
    throw Error("standard output is for the report", "give -o a file for the spec");
  const Advice advice = advise(spec.table, *sample, {skew_limits(rules).hot});

  const Arguments to_standard_output;
  Page page = result_page(to_standard_output);
  write_advice(advice, page);
  print_result(to_standard_output, arguments.text("--format") == "json" ? to_json(advice) : page.text());
  if (arguments.has("--output")) write_specs(advice, arguments);
  return Exit::passed;
}

}  // namespace

Command advise_command() {
  Option output = output_option();
  output.help = "Write the advised spec here, and any index table's beside it";
  return {"advise", "Search for the row key that suits the queries and the workload",
          "hbplan advise events.yaml -o best.yaml",
          with_sample_options({spec_option(), regions_option(), format_option({"text", "json"}), output}),
          run};
}

}  // namespace hbplan
