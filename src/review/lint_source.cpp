#include "review/lint_source.h"

#include <algorithm>

#include "lint/engine.h"
#include "read/hbase_shell/read_script.h"
#include "read/schema_file.h"
#include "spec/read_spec.h"

namespace hbplan {

Findings lint_source(const Source& source, const Config& config,
                     const std::function<void(Table& table, const Plan* plan)>& visit) {
  Findings findings;
  std::vector<Spec> specs;
  if (is_script(*source)) {
    ScriptReading script = read_script(source, config.hbase.value_or(HBaseVersion()));
    findings = std::move(script.findings);
    for (Table& table : script.tables) specs.push_back({.table = std::move(table), .is_whole = true});
  } else {
    specs = read_specs(source);
  }
  for (Spec& spec : specs) {
    config.fill_in(spec.table);
    if (spec.is_whole) {
      const Plan plan = plan_splits(spec.table, nullptr);
      lint_table(spec.table, plan, config.rules, spec.findings);
      visit(spec.table, &plan);
    } else {
      check_what_was_read(spec.table, spec.findings);
      visit(spec.table, nullptr);
    }
    std::ranges::move(spec.findings, std::back_inserter(findings));
  }
  return findings;
}

}  // namespace hbplan
