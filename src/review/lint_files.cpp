#include "review/lint_files.h"

#include <algorithm>
#include <filesystem>

#include "base/parallel.h"
#include "lint/facts.h"
#include "lint/schema_checks.h"
#include "lint/suppressions.h"
#include "read/definitions.h"
#include "review/folder_files.h"
#include "review/lint_source.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

// One configuration, and the tables of all the files that it applies to.
struct Project {
  Config config;
  std::vector<SchemaTable*> schema;
};

struct Input {
  std::string path;
  bool was_named;  // On the command line, as against found in a folder.
  Project* project = nullptr;
};

std::vector<Input> list_inputs(const std::vector<std::string>& paths) {
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    if (path != "-" && !fs::exists(path))
      throw Error(fmt::format("{} does not exist", path), "check the path");
    if (!fs::is_directory(path)) {
      inputs.push_back({path, true});
      continue;
    }
    const size_t first = inputs.size();
    for (const fs::path& file : folder_files(path)) {
      if (may_hold_definitions(file)) inputs.push_back({file.lexically_normal(), false});
    }
    std::sort(inputs.begin() + static_cast<std::ptrdiff_t>(first), inputs.end(),
              [](const Input& a, const Input& b) { return a.path < b.path; });
  }
  return inputs;
}

// Reads each configuration file once.
class Projects {
 public:
  explicit Projects(const LintOptions& options) : options_(options) {}

  Project& of(const std::string& file) {
    const auto [place, is_new] = by_folder_.try_emplace(fs::path(file).parent_path());
    if (!is_new) return *place->second;
    const std::string path = options_.config.empty() ? find_config(place->first) : options_.config;
    if (!by_path_.contains(path)) by_path_[path].config = read_config(path);
    Project& project = by_path_[path];
    if (options_.hbase) project.config.defaults.hbase = options_.hbase;
    return *(place->second = &project);
  }

  void check_across_tables() {
    for (const auto& [path, project] : by_path_) check_region_budget(project.schema, project.config.rules);
  }

 private:
  const LintOptions& options_;
  std::map<std::string, Project> by_path_;
  std::map<std::string, Project*> by_folder_;
};

// Its findings are as found: none is suppressed or completed yet.
struct LintedFile {
  Source source;
  bool is_whole = true;
  std::vector<SchemaTable> tables;
  Findings findings;
};

LintedFile lint_file(const Input& input) {
  LintedFile file;
  try {
    const Source source = read_source(input.path);
    if (!input.was_named && !seems_to_hold_definitions(*source)) return file;
    file.source = source;
    file.findings = lint_source(source, input.project->config, [&](Table& table, const Plan* plan) {
      const std::optional<size_t> regions = plan != nullptr ? region_count(table, *plan) : std::nullopt;
      file.is_whole &= plan != nullptr;
      file.tables.push_back({.table = std::move(table), .regions = regions});
    });
  } catch (const Error& error) {
    file = {.source = make_source(input.path, ""), .is_whole = false, .findings = error.findings()};
    for (Finding& finding : file.findings) {
      finding.rule = "syntax";
      finding.span = finding.span.or_else({file.source});
    }
  }
  return file;
}

}  // namespace

LintResult lint_files(const std::vector<std::string>& paths, const LintOptions& options) {
  std::vector<Input> inputs = list_inputs(paths);
  Projects projects(options);
  for (Input& input : inputs) input.project = &projects.of(input.path);
  std::erase_if(inputs, [](const Input& input) { return input.project->config.excludes(input.path); });
  std::vector<LintedFile> files(inputs.size());
  parallel_for(inputs.size(), options.threads, [&](size_t i) { files[i] = lint_file(inputs[i]); });
  for (size_t i = 0; i < files.size(); ++i) {
    for (SchemaTable& table : files[i].tables) inputs[i].project->schema.push_back(&table);
  }
  projects.check_across_tables();

  LintResult all;
  for (size_t i = 0; i < files.size(); ++i) {
    LintedFile& file = files[i];
    if (!file.source) continue;
    for (SchemaTable& each : file.tables) {
      all.tables.push_back({each.table.name, each.regions});
      std::ranges::move(each.findings, std::back_inserter(file.findings));
    }
    const RuleBook& rules = inputs[i].project->config.rules;
    check_suppressions(file.source, file.is_whole, rules, file.findings);
    rules.complete(file.findings);
    for (const Finding& finding : file.findings) all.rules.try_emplace(finding.rule, rules[finding.rule]);
    std::ranges::move(file.findings, std::back_inserter(all.findings));
    ++all.files;
  }
  return all;
}

}  // namespace hbplan
