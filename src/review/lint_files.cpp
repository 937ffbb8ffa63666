#include "review/lint_files.h"

#include <algorithm>
#include <filesystem>

#include "base/parallel.h"
#include "lint/facts.h"
#include "lint/region_budget.h"
#include "lint/suppressions.h"
#include "read/definitions.h"
#include "review/folder_files.h"
#include "review/lint_source.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

struct Input {
  std::string path;
  bool was_named;  // On the command line, as against found in a folder.
  const Config* config = nullptr;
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
class Configs {
 public:
  explicit Configs(const LintOptions& options) : options_(options) {}

  const Config& of(const std::string& file) {
    const auto [place, is_new] = by_folder_.try_emplace(fs::path(file).parent_path());
    if (!is_new) return *place->second;
    const std::string path = options_.config.empty() ? find_config(place->first) : options_.config;
    if (!by_path_.contains(path)) by_path_[path] = read_config(path);
    Config& config = by_path_[path];
    if (options_.hbase) config.defaults.hbase = options_.hbase;
    return *(place->second = &config);
  }

 private:
  const LintOptions& options_;
  std::map<std::string, Config> by_path_;
  std::map<std::string, const Config*> by_folder_;
};

// Its findings are as found: none is suppressed or completed yet.
struct LintedFile {
  Source source;
  bool is_whole = true;
  std::vector<LintResult::Table> tables;
  std::vector<RegionLoad> loads;
  Findings findings;
};

LintedFile lint_file(const Input& input) {
  LintedFile file;
  try {
    const Source source = read_source(input.path);
    if (!input.was_named && !seems_to_hold_definitions(*source)) return file;
    file.source = source;
    file.findings = lint_source(source, *input.config, [&](const Table& table, const Plan* plan) {
      const std::optional<size_t> regions = plan != nullptr ? region_count(table, *plan) : std::nullopt;
      file.is_whole &= plan != nullptr;
      file.tables.push_back({table.name, regions});
      if (regions && table.cluster.region_servers) file.loads.push_back(region_load(table, *regions));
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

// Each finding goes to the file of its table, and the sum is taken for each configuration apart.
void add_region_budget(const std::vector<Input>& inputs, std::vector<LintedFile>& files) {
  std::map<const Config*, std::vector<RegionLoad>> loads;
  std::map<const SourceFile*, LintedFile*> owners;
  for (size_t i = 0; i < files.size(); ++i) {
    for (const RegionLoad& load : files[i].loads) {
      loads[inputs[i].config].push_back(load);
      owners[load.span.file.get()] = &files[i];
    }
  }
  for (const auto& [config, shared] : loads) {
    for (const Finding& finding : check_region_budget(shared, config->rules))
      owners.at(finding.span.file.get())->findings.push_back(finding);
  }
}

}  // namespace

LintResult lint_files(const std::vector<std::string>& paths, const LintOptions& options) {
  std::vector<Input> inputs = list_inputs(paths);
  Configs configs(options);
  for (Input& input : inputs) input.config = &configs.of(input.path);
  std::erase_if(inputs, [](const Input& input) { return input.config->excludes(input.path); });
  std::vector<LintedFile> files(inputs.size());
  parallel_for(inputs.size(), options.threads, [&](size_t i) { files[i] = lint_file(inputs[i]); });
  add_region_budget(inputs, files);

  LintResult all;
  for (size_t i = 0; i < files.size(); ++i) {
    LintedFile& file = files[i];
    if (!file.source) continue;
    const RuleBook& rules = inputs[i].config->rules;
    check_suppressions(file.source, file.is_whole, rules, file.findings);
    rules.complete(file.findings);
    for (const Finding& finding : file.findings) all.rules.try_emplace(finding.rule, rules[finding.rule]);
    std::ranges::move(file.tables, std::back_inserter(all.tables));
    std::ranges::move(file.findings, std::back_inserter(all.findings));
    ++all.files;
  }
  return all;
}

}  // namespace hbplan
