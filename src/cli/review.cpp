// `review`, and `simulate`, which is its replay alone.
#include "review/review.h"

#include "cli/input.h"
#include "cli/output.h"
#include "report/html.h"
#include "report/json.h"
#include "report/markdown.h"
#include "report/sections/review.h"
#include "report/text.h"
#include "workload/listed_keys.h"

namespace hbplan {
namespace {

std::string render_review(const Review& review, bool with_design, Exit status, const Arguments& arguments) {
  const std::string format = arguments.text("--format");
  if (format == "json") return to_json(review, status == Exit::findings);
  const bool detail = arguments.has("--detail");
  const Document document = review_document(review, {.design = with_design,
                                                     .detail = detail || format == "html",
                                                     .every_region = detail,
                                                     .creation = format == "html" || format == "markdown"});
  if (format == "html") return to_html(document);
  if (format == "markdown") return detail ? to_markdown(document) : to_markdown_comment(document);
  Page page = result_page(arguments);
  write_document(document, page);
  return page.text();
}

Exit run_review(const Arguments& arguments, bool is_review) {
  auto [config, spec] = load_design(arguments);
  const std::unique_ptr<Sample> sample = load_sample(spec.table, arguments);
  if (!is_review && !(sample && takes_key_list(spec.table))) require_row_key(spec.table);
  const bool storage = !arguments.has("--no-storage");
  const ReviewOptions options{.lint = is_review,
                              .storage = storage,
                              .generate = sample_options(arguments),
                              .advice = is_review && (storage || !spec.table.has_key())};
  const Review review = review_table(std::move(spec), sample.get(), config.rules, options);
  if (!is_review && !review.plan.is_known()) throw Error(review.plan.obstacle);
  if (!is_review && !review.replay) {
    throw Error(
        "there is no sample to replay, and the spec does not say how its keys fall among these splits",
        "give one with --sample, or describe the key's first field under `workload.generate.fields`");
  }

  const Exit status = exit_for(review.findings, arguments);
  print_result(arguments, render_review(review, is_review, status, arguments));
  return status;
}

std::vector<Option> options() {
  return with_sample_options({spec_option(),
                              regions_option(),
                              {"--no-storage", Option::Kind::flag,
                               "Only count writes by region: much faster, and blind to lost records"},
                              {"--detail", Option::Kind::flag, "Show every region and every section"},
                              format_option({"text", "json", "html", "markdown"}),
                              output_option(),
                              fail_on_option()});
}

}  // namespace

Command review_command() {
  return {"review", "Lint a spec, plan its splits and replay its sample, verdict first",
          "hbplan review events.yaml --sample events.csv", options(),
          [](const Arguments& arguments) { return run_review(arguments, true); }};
}

Command simulate_command() {
  return {"simulate", "Replay a sample and report where its writes land",
          "hbplan simulate events.yaml --no-storage", options(),
          [](const Arguments& arguments) { return run_review(arguments, false); }};
}

}  // namespace hbplan
