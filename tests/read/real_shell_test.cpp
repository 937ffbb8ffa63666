#include <set>

#include "read/hbase_shell/read_script.h"
#include "spec/builtin_splits.h"
#include "spec/read_spec.h"
#include "support/paths.h"
#include "support/recorded.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

using Facts = std::set<std::string>;

// In the form of tests/hbase/shell_cases.rb.
Facts facts_of(const std::vector<Table>& tables) {
  Facts facts;
  for (const Table& table : tables) {
    const std::string name =
        to_string_binary(table.name_space() == "default" ? table.qualifier() : table.name);
    const auto add = [&](const std::string& kind, const std::vector<Setting>& settings) {
      for (const Setting& s : settings)
        facts.insert(fmt::format("{} {} {}={}", name, kind, s.name, to_string_binary(s.value)));
    };
    const auto add_all = [&](const std::string& kind, const std::string& configured,
                             const Attributes& attributes) {
      for (const Attribute& a : attributes.all()) add(kind, {{std::string(a.definition->name), a.value}});
      add(kind, attributes.metadata);
      add(configured, attributes.configuration);
    };
    add_all("table", "table", table.options);
    for (const Family& family : table.families) {
      const std::string id = to_string_binary(family.name);
      facts.insert(name + " family " + id);
      add_all("family " + id, "configuration " + id, family.attributes);
    }
    std::vector<Bytes> keys = builtin_splits(table.splits.algorithm, table.splits.regions.value_or(1));
    for (const SplitKey& key : table.splits.keys) keys.push_back(key.bytes);
    for (const Bytes& key : keys) facts.insert(name + " split " + to_string_binary(key));
  }
  return facts;
}

// HBase stores some defaults and not others.
std::string without_defaults(Facts facts) {
  std::erase_if(facts, [](const std::string& fact) {
    const size_t equals = fact.find('='), start = fact.rfind(' ', equals) + 1;
    const Level level = fact.find(" table ") == std::string::npos ? Level::family : Level::table;
    const AttributeDefinition* definition = find_attribute(level, fact.substr(start, equals - start));
    return definition != nullptr && fact.substr(equals + 1) == definition->default_value;
  });
  return join(facts, "; ");
}

void replay(const std::string& recording) {
  for (const std::vector<std::string>& row : recorded(recording)) {
    const std::string script = decode_escapes(row[0]);
    const ScriptReading reading = read_script(make_source("t.hbase", script), {});
    bool is_refused = false;
    std::string messages;
    for (const Finding& finding : reading.findings) {
      is_refused =
          is_refused || finding.rule == "syntax" || finding.message.find(" refuses ") != std::string::npos;
      messages += finding.rule + ": " + finding.message + "\n";
    }
    INFO(script, messages);
    CHECK_FALSE(has(messages, "not-understood"));
    CHECK(is_refused == (row[1] == "refused"));
    CHECK(without_defaults(facts_of(reading.tables)) == without_defaults({row.begin() + 2, row.end()}));
  }
}

}  // namespace

TEST_CASE("scripts leave the tables that they left in the real shell") { replay("scripts.tsv"); }

TEST_CASE("a definition is refused exactly when HBase refused it") { replay("limits.tsv"); }

TEST_CASE("the DDL of a spec makes its table, and describe imports to the same") {
  const std::vector<std::string> row = recorded("every_attribute.tsv").at(0);
  Table table = read_specs(read_source(source_path("tests/hbase/specs/every_attribute.yaml"))).at(0).table;
  CHECK(without_defaults(facts_of({table})) == without_defaults({row.begin() + 1, row.end()}));
  const ScriptReading described = read_script(make_source("t.txt", decode_escapes(row[0])), {});
  CHECK(described.findings.empty());
  table.splits = {};
  CHECK(without_defaults(facts_of(described.tables)) == without_defaults(facts_of({table})));
}

TEST_CASE("built-in splits equal RegionSplitter's for 2 to 1,000 regions") {
  for (const std::vector<std::string>& row : recorded("builtin_splits.tsv")) {
    uint64_t hash = 0;
    for (int regions = std::stoi(row[1]); regions <= std::stoi(row[2]); ++regions) {
      for (const Bytes& key : builtin_splits(*from_name<SplitAlgorithm>(row[0]), regions)) {
        for (const unsigned char byte : key + '\n') hash = hash * 257 + byte;
      }
    }
    CHECK_MESSAGE(std::to_string(hash) == row[3], row[0], " from ", row[1]);
  }
}

}  // namespace hbplan::testing
