// `review`, and `simulate`, which is its replay alone.
#include "review/review.h"

#include "cli/input.h"
#include "cli/output.h"
#include "report/json.h"
#include "report/review_text.h"

namespace hbplan {
namespace {

Exit run(const Arguments& arguments, bool is_review) {
  const RuleBook& rules = RuleBook::built_in();
  Spec spec = load_spec(arguments, rules);
  const std::unique_ptr<Sample> sample = load_sample(spec.table, arguments);
  if (!is_review) {
    require_row_key(spec.table);
    if (!sample)
      throw Error("there is no sample to replay", "give one with --sample, or set `workload.sample`");
  }
  const Review review = review_table(std::move(spec), sample.get(), rules,
                                     {.lint = is_review, .storage = !arguments.has("--no-storage")});
  if (!is_review && !review.plan.is_known()) throw Error(review.plan.obstacle);

  const Exit status = exit_for(review.findings, arguments);
  const bool failed = status == Exit::findings;
  if (arguments.text("--format") == "json") {
    print_result(arguments, to_json(review, failed));
  } else {
    Page page = result_page(arguments);
    write_review(review, {.failed = failed, .design = is_review, .detail = arguments.has("--detail")}, page);
    print_result(arguments, page.text());
  }
  return status;
}

std::vector<Option> options() {
  return with_sample_options({spec_option(),
                              regions_option(),
                              {"--no-storage", Option::Kind::flag,
                               "Only count writes by region: much faster, and blind to lost records"},
                              {"--detail", Option::Kind::flag, "Show every region and every section"},
                              format_option({"text", "json"}),
                              output_option(),
                              fail_on_option()});
}

}  // namespace

Command review_command() {
  return {"review", "Lint a spec, plan its splits and replay its sample, verdict first",
          "hbplan review events.yaml --sample events.csv", options(),
          [](const Arguments& arguments) { return run(arguments, true); }};
}

Command simulate_command() {
  return {"simulate", "Replay a sample and report where its writes land",
          "hbplan simulate events.yaml --no-storage", options(),
          [](const Arguments& arguments) { return run(arguments, false); }};
}

}  // namespace hbplan
