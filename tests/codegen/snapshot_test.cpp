// Pins the whole of the generated code: snapshots/ holds each spec beside its clients.
#include "support/snapshot.h"

#include <doctest/doctest.h>

#include <filesystem>
#include <map>
#include <set>

#include "base/resources.h"
#include "codegen/client.h"
#include "plan/query_plan.h"
#include "support/paths.h"
#include "support/tables.h"

namespace hbplan {
namespace {

const std::string kFolder = "tests/codegen/snapshots/";

// By the file's name without its extension.
std::map<std::string, Table> snapshot_tables() {
  std::map<std::string, Table> tables;
  for (const auto& file : std::filesystem::directory_iterator(testing::source_path(kFolder))) {
    if (file.path().extension() == ".yaml")
      tables[file.path().stem()] = testing::table_from(read_source(file.path())->text());
  }
  return tables;
}

// The names in a template's `{{#uses.NAME}}` tags: its helpers and its imports.
std::set<std::string> optional_names(std::string_view text) {
  constexpr std::string_view kTag = "{{#uses.";
  std::set<std::string> names;
  for (size_t at = text.find(kTag); at != std::string_view::npos; at = text.find(kTag, at)) {
    at += kTag.size();
    names.emplace(text.substr(at, text.find('}', at) - at));
  }
  return names;
}

TEST_CASE("generated clients are those that were recorded") {
  for (const auto& [name, table] : snapshot_tables()) {
    testing::check_snapshot(kFolder + name + ".java", write_client(table, {Language::java}));
    testing::check_snapshot(kFolder + name + ".py", write_client(table, {Language::python}));
  }
}

TEST_CASE("the recorded clients use every helper of the templates") {
  for (const std::string_view language : kNames<Language>) {
    std::string code;
    for (const auto& [name, table] : snapshot_tables())
      code += write_client(table, {*from_name<Language>(language)});
    for (const std::string& name :
         optional_names(resource(fmt::format("src/codegen/{}/client.mustache", language)))) {
      INFO("no spec in ", kFolder, " needs ", name);
      const bool is_function = name != to_upper(name) && (name[0] == '_' || name[0] >= 'a');
      CHECK(code.find(is_function ? " " + name + "(" : name) != std::string::npos);
    }
  }
}

TEST_CASE("each language can write every hash") {
  for (const std::string_view hash : kNames<HashAlgorithm>) {
    const Table table = testing::table_from(fmt::format("row_key: [{{hash: [id], algorithm: {}}}]", hash));
    for (const std::string_view language : kNames<Language>) {
      INFO(hash, " in ", language);
      CHECK_NOTHROW(write_client(table, {*from_name<Language>(language)}));
    }
  }
}

TEST_CASE("the recorded clients have every kind of query plan") {
  std::set<ReadKind> kinds;
  std::set<Ordering> orderings;
  for (const auto& [name, table] : snapshot_tables()) {
    for (const Query& query : table.queries) {
      const QueryPlan plan = plan_query(table, query);
      kinds.insert(plan.kind);
      orderings.insert(plan.ordering);
    }
  }
  CHECK(kinds.size() == kNames<ReadKind>.size());
  CHECK(orderings.size() == kNames<Ordering>.size());
}

}  // namespace
}  // namespace hbplan
