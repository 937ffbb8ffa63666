#include "support/sandbox.h"

namespace hbplan::testing {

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
  CHECK(box.run("hbplan import t.hbase > all.yaml && hbplan diff t.hbase all.yaml").out ==
        "# No changes.\nexit\n");
  CHECK(has(box.run("hbplan import t.hbase --table c").err, "the script leaves no table `c`"));
}

TEST_CASE("import keeps a coprocessor that the 3.0 shell takes as a hash") {
  const Sandbox box;
  box.write("t.hbase",
            "create 't', 'f'\nalter 't', COPROCESSOR => {CLASSNAME => 'a.B'}\n"
            "alter 't', COPROCESSOR => {CLASSNAME => 'a.C', JAR_PATH => '/c.jar', PRIORITY => 5,\n"
            "  PROPERTIES => {'y' => 2, 'x' => 'one'}}\n");
  const std::string spec = box.run("hbplan import t.hbase --hbase 3.0").out;
  CHECK(has(spec, "'coprocessor$1': '|a.B|1073741823|'"));
  CHECK(has(spec, "'coprocessor$2': '/c.jar|a.C|5|x=one,y=2'"));
}

}  // namespace hbplan::testing
