#include "cli/input.h"
#include "cli/output.h"
#include "lint/engine.h"
#include "report/sections/design.h"
#include "report/text.h"
#include "spec/splits_file.h"

namespace hbplan {
namespace {

Exit run_splits(const Arguments& arguments) {
  auto [config, spec] = load_design(arguments);
  const Plan plan = require_plan(spec.table, arguments);
  lint_splits(spec.table, plan, config.rules, spec.findings);
  config.rules.complete(spec.findings);

  Document document{.findings = spec.findings};
  add_plan(spec.table.name, plan, document);
  Page reasoning = message_page();
  write_document(document, reasoning);
  print_result(arguments, write_splits_file(plan.regions.boundaries()));
  print_message(reasoning);
  return exit_for(spec.findings, arguments);
}

}  // namespace

Command splits_command() {
  return {"splits", "Write a SPLITS_FILE; the reasoning goes to standard error",
          "hbplan splits events.yaml --regions 32 -o events.splits",
          with_sample_options({spec_option(), regions_option(), output_option(), fail_on_option()}),
          run_splits};
}

}  // namespace hbplan
