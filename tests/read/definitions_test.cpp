#include "read/definitions.h"

#include <doctest/doctest.h>

namespace hbplan::testing {
namespace {

constexpr const char* kScript = "create 't', 'f'\n";
constexpr const char* kSpec = "table: t\nfamilies: {f: {}}\n";

Schema read_as(Purpose purpose, const std::string& path, const std::string& text,
               const TableDefaults& defaults = {}) {
  return read_definitions(make_source(path, text), defaults, purpose);
}

}  // namespace

TEST_CASE("a file goes to the reader that recognises its name, or else its text") {
  for (const auto& [path, text] :
       {std::pair("t.hbase", kScript), {"-", kScript}, {"t.yaml", kSpec}, {"-", kSpec}, {"t.txt", kSpec}}) {
    CAPTURE(path);
    const Schema schema = read_as(Purpose::check, path, text);
    REQUIRE(schema.specs.size() == 1);
    CHECK(schema.specs[0].table.name == "t");
    CHECK(schema.specs[0].is_whole);
    CHECK(schema.has_checked_refusals == (text == kScript));
  }
}

TEST_CASE("a reader is not given a file for a purpose that it does not serve") {
  CHECK(read_as(Purpose::import, "t.yaml", kSpec).specs.empty());
  CHECK_FALSE(read_as(Purpose::design, "t.hbase", kScript).specs.at(0).is_whole);
}

TEST_CASE("the defaults reach the tables of every reader, and yield to what a table says") {
  const TableDefaults defaults{.hbase = HBaseVersion{1, 4}, .cluster = {.region_servers = 7}};
  for (const char* text : {kScript, kSpec}) {
    const Table table = read_as(Purpose::check, "-", text, defaults).specs.at(0).table;
    CHECK(table.hbase.text() == "1.4");
    CHECK(table.cluster.region_servers == 7);
  }
  const std::string own = std::string(kSpec) + "hbase: '2.4'\ncluster: {region_servers: 3}\n";
  const Table table = read_as(Purpose::check, "-", own, defaults).specs.at(0).table;
  CHECK(table.hbase.text() == "2.4");
  CHECK(table.cluster.region_servers == 3);
}

TEST_CASE("other YAML and other SQL in a folder hold no definitions") {
  CHECK(seems_to_hold_definitions({"t.yaml", kSpec}));
  CHECK(seems_to_hold_definitions({"t.sql", kScript}));
  CHECK_FALSE(seems_to_hold_definitions({"t.yaml", "services: {}\n"}));
  CHECK_FALSE(seems_to_hold_definitions({"t.sql", "create table t (id int);\n"}));
}

}  // namespace hbplan::testing
