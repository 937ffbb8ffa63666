#include "base/text.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

Outcome diff(const std::string& before, const std::string& after) {
  const Sandbox box;
  box.write("old", before);
  box.write("new", after);
  return box.run("hbplan diff old new");
}

std::string family(const std::string& attributes) {
  return "table: t\nfamilies: {d: {" + attributes + "}}\n";
}

std::string keyed(const std::string& key, const std::string& fields = "id: string, ts: time") {
  return "table: t\nfamilies: [d]\nfields: {" + fields + "}\nrow_key: " + key + "\n";
}

}  // namespace

TEST_CASE("lint reads the scripts of a folder, and passes over other files") {
  const Sandbox box;
  box.write("a.sh", "echo \"create 'a', {NAME => 'f', COMPRESSION => 'GZIP'}\" | hbase shell\n");
  box.write("b.sql", "create table b (id int);\n");
  box.write("c.md", "Don't create anything.\n");
  const Outcome outcome = box.run("hbplan lint .");
  CHECK(outcome.status == 1);
  CHECK(has(outcome.out, "a.sh:1:48"));
  CHECK(has(outcome.out, "in 1 file"));
  CHECK(box.run("hbplan lint c.md").status == 2);
}

TEST_CASE("import and then ddl give the same table") {
  const Sandbox box;
  const std::string script =
      "create 'a',\n  {NAME => 'f', TTL => 86400, CONFIGURATION => {'k' => 'v'}},\n  {MAX_FILESIZE => "
      "1073741824},\n  {SPLITS => ['\\x00', '\\x5C', 'm ']}\n";
  box.write("t.hbase", script + "create 'ns:b', 'f'\n");
  CHECK(box.run("hbplan import t.hbase --table a | hbplan ddl -").out == script);
  CHECK(box.run("hbplan import t.hbase -o specs/ && ls specs").out == "a.yaml\nns+b.yaml\n");
  CHECK(box.run("hbplan import t.hbase > all.yaml && hbplan diff t.hbase all.yaml").out == "# No changes.\n");
  CHECK(has(box.run("hbplan import t.hbase --table c").err, "the script leaves no table `c`"));
}

TEST_CASE("diff writes a script, with the dearest change first") {
  const Outcome outcome = diff("create 't', {NAME => 'd', VERSIONS => 3}, 'old'\n",
                               family("versions: 3, compression: gz, in_memory: true"));
  CHECK(outcome.status == 1);
  CHECK(outcome.out == R"(# Changes to 1 table: loses data (1), after compaction (1), online (1).

# t
#   loses data        family `old`: dropped
#                     all its cells are deleted
#   after compaction  family `d`: COMPRESSION NONE -> GZ
#                     new files have it; `major_compact` rewrites the rest
#   online            family `d`: IN_MEMORY false -> true
alter 't',
  {NAME => 'd', COMPRESSION => 'GZ', IN_MEMORY => true},
  {NAME => 'old', METHOD => 'delete'}
)");
}

TEST_CASE("keeping less loses data, and keeping more does not") {
  for (const auto& [more, less] : {std::pair{"", "ttl: 30d"},
                                   {"ttl: 30d", "ttl: 7d"},
                                   {"versions: 2", ""},
                                   {"keep_deleted_cells: true", ""},
                                   {"ttl: 1d, versions: 2, min_versions: 1", "ttl: 1d, versions: 2"}}) {
    CHECK(diff(family(more), family(less)).status == 1);
    CHECK(diff(family(less), family(more)).status == 0);
  }
}

TEST_CASE("any change of key bytes needs a rewrite, and no other does") {
  const std::string key =
      keyed("{separator: _, parts: [{salt: [id], buckets: 16}, id, {field: ts, descending: true}]}");
  for (const auto& [from, to] : {std::pair{"16", "32"},
                                 {"separator: _", "separator: '-'"},
                                 {"true", "false"},
                                 {"[id]", "[ts]"},
                                 {"16}", "16, pad: 3}"}})
    CHECK(has(diff(key, replace_all(key, from, to)).out, "needs a rewrite (1)"));
  for (const auto& [from, to] :
       {std::pair{"id", "user"}, {"16}", "16, pad: 2, algorithm: murmur3}"}, {"true", "true, pad: 13"}})
    CHECK(diff(key, replace_all(key, from, to)).out == "# No changes.\n");
  CHECK(diff(keyed("{separator: _, parts: [id, ts]}"), keyed("{parts: [id, {literal: _}, ts]}")).status == 0);
}

TEST_CASE("diff does not take a table that it could not read for one that is dropped") {
  const std::string both = "create 'a', 'f'\ncreate 'b', 'f'\n";
  CHECK(diff(both, "create 'a', 'f'\ncreate 'b', {NAME => 'f'\n").status == 2);
  CHECK(diff(both, "create 'a', 'f'\nalter 'b', 'g'\n").status == 0);
  CHECK(has(diff(both, "create 'a', 'f'\n").out, "disable 'b'\ndrop 'b'\n"));
  CHECK(has(diff("create 'a', 'f'\n", both).out, "create 'b',\n  {NAME => 'f'}\n"));
}

}  // namespace hbplan::testing
