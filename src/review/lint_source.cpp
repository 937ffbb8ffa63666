#include "review/lint_source.h"

#include <algorithm>

#include "lint/engine.h"
#include "read/definitions.h"

namespace hbplan {

Findings lint_source(const Source& source, const Config& config,
                     const std::function<void(Table& table, const Plan* plan)>& visit) {
  Schema schema = read_definitions(source, config.defaults, Purpose::check);
  Findings findings = std::move(schema.findings);
  for (Spec& spec : schema.specs) {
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
