// Replays tests/hbase/test_diff.py and test_versions.py.
#include "model/typed_settings.h"
#include "read/hbase_shell/read_script.h"
#include "spec/read_spec.h"
#include "support/recorded.h"
#include "support/sandbox.h"
#include "write/diff.h"

namespace hbplan::testing {
namespace {

Table spec_of(const std::string& field) {
  return read_specs(make_source("t.yaml", decode_escapes(field))).at(0).table;
}

std::vector<TableDiff> diff(const Table& before, const Table& after) {
  return diff_tables({before}, {after}, {});
}

}  // namespace

TEST_CASE("each change that diff passes was accepted by HBase, kept every cell and left no difference") {
  // OLD, NEW, and for a change that was tried, its statements, the outcome and `describe`.
  for (const std::vector<std::string>& row : recorded("changes.tsv")) {
    INFO(row[0], " -> ", row[1]);
    const TableDiff change = diff(spec_of(row[0]), spec_of(row[1])).at(0);
    const std::string outcome = row.size() > 3 ? row[3] : "not tried";
    REQUIRE(is_harmless(change.changes[0].cost) == (outcome == "kept" || outcome == "cannot be created"));
    if (outcome != "kept") continue;
    CHECK(change.statements == decode_escapes(row[2]));
    const Table live = read_script(make_source("t.txt", decode_escapes(row[4])), {}).tables.at(0);
    CHECK(diff(live, spec_of(row[1])).empty());
  }
}

TEST_CASE("the recorded changes set every attribute, and every setting that may pass") {
  std::string specs;
  for (const std::vector<std::string>& row : recorded("changes.tsv")) specs += row[1];
  const auto is_set = [&](std::string_view name) {
    return specs.find(fmt::format("{}: ", name)) != std::string::npos;
  };
  for (const AttributeDefinition& definition : attribute_definitions())
    CHECK_MESSAGE((!definition.exists_in({}) || is_set(to_lower(definition.name))), definition.name);
  for (const KnownSetting& setting : known_settings())
    CHECK_MESSAGE((!setting.harmless || is_set(setting.name)), setting.name);
}

TEST_CASE("a definition is refused exactly when an older HBase refused it, or its regions did not open") {
  for (const HBaseVersion version : {HBaseVersion{1, 7}, HBaseVersion{2, 4}}) {
    for (const std::vector<std::string>& row : recorded("limits-" + version.text() + ".tsv")) {
      const std::string script = decode_escapes(row[0]);
      std::string messages;
      for (const Finding& finding : read_script(make_source("t.hbase", script), version).findings)
        messages += finding.rule + ": " + finding.message + "\n";
      INFO(version.text(), ": ", script, "\n", messages);
      const bool is_refused = has(messages, " refuses ") || has(messages, "syntax");
      CHECK((is_refused || has(messages, "bad-setting")) == (row[1] != "accepted"));
      if (row[1] == "hangs") CHECK_FALSE(is_refused);
    }
  }
}

}  // namespace hbplan::testing
