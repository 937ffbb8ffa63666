#include "review/lint_files.h"

#include <algorithm>
#include <filesystem>

#include "base/parallel.h"
#include "base/units.h"
#include "ddl/read_script.h"
#include "ddl/schema_file.h"
#include "lint/engine.h"
#include "spec/read_spec.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

struct Input {
  std::string path;
  bool was_named;  // On the command line, as against found in a folder.
};

// Larger text files are data or logs.
bool may_hold_schema(const fs::directory_entry& file) {
  const std::string& path = file.path().native();
  return has_yaml_name(path) || (has_script_name(path) && file.file_size() <= 16 * kMiB);
}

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
    for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file() && may_hold_schema(*entry)) {
        inputs.push_back({entry->path().lexically_normal(), false});
      }
    }
    std::sort(inputs.begin() + static_cast<std::ptrdiff_t>(first), inputs.end(),
              [](const Input& a, const Input& b) { return a.path < b.path; });
  }
  return inputs;
}

void lint_spec(Spec& spec, const RuleBook& rules, LintResult& result) {
  const Table& table = spec.table;
  std::optional<size_t> regions;
  if (spec.is_whole) {
    const Plan plan = plan_splits(table, nullptr);
    lint_table(table, plan, rules, spec.findings);
    const bool sample_decides = !plan.arithmetic.empty() && !table.workload.sample.empty();
    regions = table.splits.regions;
    if (plan.is_known() && !sample_decides) regions = plan.regions.size();
  } else {
    check_what_was_read(table, spec.findings);
  }
  result.tables.push_back({table.name, regions});
  std::move(spec.findings.begin(), spec.findings.end(), std::back_inserter(result.findings));
}

LintResult lint_file(const Input& input, const RuleBook& rules) {
  LintResult result;
  try {
    const Source source = read_source(input.path);
    const bool as_script = is_script(*source);
    if (!input.was_named && !(as_script ? mentions_tables : looks_like_spec)(source->text())) return result;
    ScriptReading script = as_script ? read_script(source, HBaseVersion()) : ScriptReading();
    result.findings = std::move(script.findings);
    std::vector<Spec> specs = as_script ? std::vector<Spec>() : read_specs(source);
    for (Table& table : script.tables) specs.push_back({.table = std::move(table), .is_whole = true});
    for (Spec& spec : specs) lint_spec(spec, rules, result);
  } catch (const Error& error) {
    result.findings = error.findings();
    for (Finding& finding : result.findings) {
      finding.rule = "syntax";
      finding.span = finding.span.or_else({make_source(input.path, "")});
    }
  }
  result.files = 1;
  rules.complete(result.findings);
  return result;
}

}  // namespace

LintResult lint_files(const std::vector<std::string>& paths, const RuleBook& rules, size_t threads) {
  const std::vector<Input> inputs = list_inputs(paths);
  std::vector<LintResult> results(inputs.size());
  parallel_for(inputs.size(), threads, [&](size_t i) { results[i] = lint_file(inputs[i], rules); });
  LintResult all;
  for (LintResult& result : results) {
    std::move(result.tables.begin(), result.tables.end(), std::back_inserter(all.tables));
    std::move(result.findings.begin(), result.findings.end(), std::back_inserter(all.findings));
    all.files += result.files;
  }
  return all;
}

}  // namespace hbplan
