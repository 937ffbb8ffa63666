#include <filesystem>

#include "base/resources.h"
#include "base/units.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/spec_output.h"
#include "report/first_spec.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolder = "schemas/", kExtension = ".yaml", kUsualStarter = "events";

std::vector<std::string_view> starter_names() {
  std::vector<std::string_view> names;
  for (const Resource& file : resources_under(kFolder)) {
    if (file.path.ends_with(kExtension))
      names.push_back(
          file.path.substr(kFolder.size(), file.path.size() - kFolder.size() - kExtension.size()));
  }
  return names;
}

Findings doubts_about(const Survey& survey) {
  Findings doubts;
  const auto add = [&](std::string message, std::string help) {
    doubts.push_back({.message = std::move(message), .help = std::move(help), .severity = Severity::warning});
  };
  for (const FieldSurvey& each : survey.fields) {
    if (each.needs_choice)
      add(fmt::format("`{}` is a string until you give its format", each.field.name), each.reason);
  }
  if (!survey.columns.has_header)
    add("the sample seems to have no header, so its columns are numbered", "rename them in the spec");
  if (survey.columns.left_out > 0) {
    add(fmt::format("the spec leaves out {} with no name or a repeated one",
                    format_count(survey.columns.left_out, "column")),
        "to store them, give each a name of its own");
  }
  if (survey.totals.skipped > 0) {
    add(fmt::format("skipped {}; the first at {}", format_count(survey.totals.skipped, "bad record"),
                    survey.totals.first_skipped),
        "give the other commands --skip-bad-records too");
  }
  return doubts;
}

std::string spec_for_sample(const Arguments& arguments, const fs::path& spec) {
  const std::string path = arguments.text("--sample");
  if (path == "-" || fs::is_other(path))
    throw Error("a spec cannot name a pipe as its sample", "save the records to a file, and give its path");
  Table table;
  table.workload.sample = path;
  const Survey survey = survey_sample(*load_sample(table, arguments), list_columns(path));
  print_findings(doubts_about(survey));
  const bool is_kept = fs::path(path).is_absolute() || !spec.has_parent_path();
  return write_first_spec(survey, is_kept ? path : fs::relative(path, spec.parent_path()).string());
}

Exit run_init(const Arguments& arguments) {
  const std::string output = arguments.text("--output");
  const bool from_sample = arguments.has("--sample");
  const bool to_file = names_a_file(output);
  if (from_sample && arguments.has("STARTER"))
    throw Error("a starter has fields of its own, and so has the sample", "give one or the other");
  const std::string starter =
      arguments.has("STARTER") ? arguments.text("STARTER") : std::string(kUsualStarter);
  const std::string spec = from_sample
                               ? spec_for_sample(arguments, to_file ? output : "")
                               : std::string(resource(fmt::format("{}{}{}", kFolder, starter, kExtension)));
  write_spec_files({{output, spec}}, arguments);
  if (!to_file) return Exit::passed;

  Page next = message_page();
  next.line(fmt::format("Wrote {}. {}, then:", output,
                        from_sample ? "List your queries in it" : "Make it your own"));
  if (from_sample) next.line(fmt::format("  hbplan advise {} -o best.yaml", output));
  next.line(fmt::format("  hbplan review {}", from_sample ? "best.yaml" : output));
  print_message(next);
  return Exit::passed;
}

}  // namespace

Command init_command() {
  static const std::string help =
      fmt::format("A design to start from: {} (default: {})", join(starter_names(), ", "), kUsualStarter);
  return {"init",
          "Write a first spec, from a sample or from a common design",
          "hbplan init --sample events.csv -o events.yaml",
          {{.name = "STARTER",
            .kind = Option::Kind::text,
            .help = help,
            .choices = starter_names(),
            .optional = true},
           {"--sample", Option::Kind::path, "Infer the fields from this file or folder of records"},
           skip_bad_records_option(),
           output_option(),
           force_option()},
          run_init};
}

}  // namespace hbplan
