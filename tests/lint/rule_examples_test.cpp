#include <algorithm>

#include "base/resources.h"
#include "lint/rules.h"
#include "support/report.h"
#include "support/tables.h"
#include "workload/generator.h"

namespace hbplan {
namespace {

testing::Report run_example(const Rule& rule, const std::string& example) {
  const testing::Sandbox box;
  const std::string file = rule.language == Rule::Language::shell ? "t.hbase" : "t.yaml";
  box.write(file, example);
  if (!rule.enabled) box.write(".hbplan.yaml", "rules: {" + rule.id + ": on}");
  if (rule.language != Rule::Language::replay) return {box, "hbplan lint " + file};
  box.write("sample.csv", generate_sample(testing::table_from(example), 1));
  return {box, "hbplan simulate t.yaml --sample sample.csv"};
}

}  // namespace

TEST_CASE("each rule finds its failing example and passes the other") {
  for (const std::string_view id : RuleBook::built_in().ids()) {
    const Rule& rule = RuleBook::built_in()[id];
    CAPTURE(rule.id);
    CHECK(run_example(rule, rule.failing).finds(rule.id));
    const testing::Report passing = run_example(rule, rule.passing);
    INFO(passing.rules());
    CHECK_FALSE(passing.finds(rule.id));
    CHECK(passing.outcome.status == 0);
  }
}

TEST_CASE("each rule's file has the rule's name") {
  std::vector<std::string> paths, expected;
  for (const Resource& file : resources_under("rules/")) paths.emplace_back(file.path);
  for (const std::string_view id : RuleBook::built_in().ids())
    expected.push_back("rules/" + RuleBook::built_in()[id].id + ".yaml");
  CHECK(std::is_permutation(paths.begin(), paths.end(), expected.begin(), expected.end()));
}

}  // namespace hbplan
