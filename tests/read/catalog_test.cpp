#include "read/catalog/catalog.h"

#include <doctest/doctest.h>

#include <stdexcept>

namespace hbplan::testing {
namespace {

// Drives a catalog as a reader of another language would, with no Ruby.
struct OtherLanguage {
  OtherLanguage() { catalog.start_passage(true); }

  // Gives the message of the statement's first finding, or else nothing.
  std::string run(const std::function<void(Statement&)>& work) {
    budget.start_statement(0);
    Statement statement{.source = source, .version = {}, .budget = budget, .runner = "the driver"};
    work(statement);
    std::string message = statement.findings.empty() ? "" : statement.findings[0].message;
    catalog.finish(statement, "t");
    return message;
  }

  std::string create(const std::string& text) {
    const Table table{.name = text, .span = {source}, .families = {{.name = "f"}}};
    return run([&](Statement& statement) { catalog.create({text}, table, statement); });
  }

  Source source = make_source("t.sql", "statements\n");
  Findings findings;
  Budget budget;
  Catalog catalog{findings};
};

}  // namespace

TEST_CASE("the catalog checks the order of statements in any language") {
  OtherLanguage script;
  Catalog& catalog = script.catalog;
  const auto drop = [&](Statement& statement) { catalog.drop({"t"}, statement); };
  CHECK(script.create("t").empty());
  CHECK(script.create("default:t") == "the driver refuses the statement: `t` exists already, from line 1");
  CHECK(script.run(drop) ==
        "the driver refuses the statement: a table must be disabled before it is dropped");
  script.run([&](Statement& statement) { catalog.set_enabled({"t"}, false, statement); });
  CHECK(script.run(drop).empty());
  CHECK_THROWS_AS(script.run(drop), std::logic_error);
  CHECK(catalog.take_tables().empty());
  CHECK(script.findings.size() == 2);
}

TEST_CASE("an alteration that HBase refuses leaves the table as it was") {
  OtherLanguage script;
  const auto add_family = [&](const std::string& name) {
    const auto alteration = [&](Table& table) {
      table.families.push_back({.name = name});
      return std::nullopt;
    };
    return script.run([&](Statement& statement) { script.catalog.alter({"t"}, {}, alteration, statement); });
  };
  script.create("t");
  CHECK(add_family("g").empty());
  CHECK(add_family("a:b").starts_with("HBase refuses the change"));
  CHECK(script.catalog.take_tables().at(0).families.size() == 2);
}

}  // namespace hbplan::testing
