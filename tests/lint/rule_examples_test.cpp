// Runs the real command on the examples in each rule's file. snapshots/ holds each rule's whole finding.
#include <algorithm>
#include <filesystem>

#include "base/resources.h"
#include "base/text.h"
#include "lint/rules.h"
#include "support/paths.h"
#include "support/report.h"
#include "support/snapshot.h"
#include "support/tables.h"
#include "workload/generator.h"

namespace hbplan {
namespace {

const std::string kSnapshots = "tests/lint/snapshots/";

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
  for (const std::string_view id : RuleBook::built_in().ids()) rules.push_back(&RuleBook::built_in()[id]);
  return rules;
}

// Writes the example's files, and returns the command that checks them.
std::string set_up(const testing::Sandbox& box, const Rule& rule, const std::string& example) {
  const std::string file = rule.language == Rule::Language::shell ? "t.hbase" : "t.yaml";
  box.write(file, example);
  if (!rule.enabled) box.write(".hbplan.yaml", "rules: {" + rule.id + ": on}");
  if (rule.language != Rule::Language::replay) return "hbplan lint " + file;
  box.write("sample.csv", generate_sample(testing::table_from(example), 1));
  return "hbplan simulate t.yaml --sample sample.csv";
}

testing::Report run_example(const Rule& rule, const std::string& example) {
  const testing::Sandbox box;
  return {box, set_up(box, rule, example)};
}

// Runs the failing example with `text` in the place that the near miss names. To save time, a replay that
// does not say how many records to generate gets fewer than usual.
testing::Report run_edited(const Rule& rule, const NearMiss& miss, const std::string& text) {
  std::string example = replace_all(rule.failing, miss.replace, text);
  if (rule.language == Rule::Language::replay && example.find("generate:") == std::string::npos)
    example = replace_all(example, "workload: {", "workload: {generate: {records: 20000}, ");
  return run_example(rule, example);
}

// The rule's findings in a command's text. Each starts with "severity[rule]: " and ends at an empty line.
std::string findings_in(std::string_view output, const Rule& rule) {
  std::string findings;
  bool is_inside = false;
  for (const std::string_view line : split(output, '\n')) {
    const std::string_view first_word = line.substr(0, line.find(' '));
    is_inside = first_word.ends_with("[" + rule.id + "]:") || (is_inside && !line.empty());
    if (is_inside) findings.append(line).append("\n");
  }
  return findings;
}

// A near miss proves nothing if a fault elsewhere in it keeps the rule from running.
bool was_checked(const testing::Report& report) {
  const std::string found = report.rules();
  return std::ranges::none_of(split(found, ' '), [](std::string_view id) {
    const Rule* const rule = RuleBook::built_in().find(id);
    return rule != nullptr &&
           (rule->always_on || rule->refused || id == "unproven" || id == "not-understood");
  });
}

}  // namespace

TEST_CASE("each rule's failing example gives the finding that was recorded") {
  for (const Rule* rule : all_rules()) {
    const testing::Sandbox box;
    const testing::Outcome outcome = box.run(set_up(box, *rule, rule->failing));
    const std::string findings = findings_in(outcome.out, *rule);
    INFO(rule->id, outcome.err);
    CHECK_FALSE(findings.empty());
    testing::check_snapshot(kSnapshots + rule->id + ".txt", findings);
  }
}

TEST_CASE("each rule's passing example passes") {
  for (const Rule* rule : all_rules()) {
    const testing::Report report = run_example(*rule, rule->passing);
    INFO(rule->id, " among: ", report.rules());
    CHECK_FALSE(report.finds(rule->id));
    CHECK(report.outcome.status == 0);
  }
}

TEST_CASE("each rule stops at its near misses") {
  for (const Rule* rule : all_rules()) {
    CAPTURE(rule->id);
    if (!rule->thresholds.empty()) CHECK_FALSE(rule->near_misses.empty());
    for (const NearMiss& miss : rule->near_misses) {
      REQUIRE(testing::has(rule->failing, miss.replace));
      const testing::Report report = run_edited(*rule, miss, miss.passes);
      INFO("`", miss.passes, "` gives: ", report.rules());
      CHECK_FALSE(report.finds(rule->id));
      CHECK(was_checked(report));
      if (miss.fails.empty()) continue;
      CAPTURE(miss.fails);
      CHECK(run_edited(*rule, miss, miss.fails).finds(rule->id));
    }
  }
}

TEST_CASE("each rule's file has the rule's name") {
  std::vector<std::string> paths, expected;
  for (const Resource& file : resources_under("rules/")) paths.emplace_back(file.path);
  for (const Rule* rule : all_rules()) expected.push_back("rules/" + rule->id + ".yaml");
  CHECK(std::is_permutation(paths.begin(), paths.end(), expected.begin(), expected.end()));
}

TEST_CASE("no snapshot is left over from a rule that is gone") {
  for (const auto& file : std::filesystem::directory_iterator(testing::source_path(kSnapshots))) {
    const std::string id = file.path().stem();
    CAPTURE(id);
    CHECK(RuleBook::built_in().find(id) != nullptr);
  }
}

}  // namespace hbplan
