// Which files `lint` reads, and what it says of those that it cannot read.
#include "base/source.h"
#include "base/text.h"
#include "support/paths.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

constexpr std::string_view kSound = "create 'n:a', {NAME => 'f', COMPRESSION => 'SNAPPY'}\n";
constexpr std::string_view kRefused = "create 'n:b', {NAME => 'f', COMPRESSION => 'ZIP'}\n";

TEST_CASE("a schema in UTF-16 is an error in a folder too, and other text in UTF-16 is passed over") {
  for (const std::string encoding : {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32"}) {
    CAPTURE(encoding);
    const Sandbox box;
    box.write("ok.hbase", kSound);
    const auto lint_with = [&](const std::string& name, std::string_view text) {
      box.write("text", text);
      return box.run(fmt::format("iconv -t {} text > {} && hbplan lint .", encoding, name));
    };
    CHECK(lint_with("notes.txt", "Nothing about tables.\r\n").status == 0);
    CHECK(lint_with("ci.yaml", "jobs: {}\r\n").status == 0);
    CHECK(has(lint_with("t.sql", kSound).out, "t.sql:1"));
    const Outcome outcome = lint_with("t.yaml", "table: t\r\nfamilies: {d: {}}\r\n");
    CHECK(outcome.status == 1);
    CHECK(has(outcome.out, "t.yaml:1"));
    CHECK(has(outcome.out, "save it as UTF-8"));
  }
}

TEST_CASE("a script whose only statement is no command is read in a folder") {
  const Sandbox box;
  box.write("a.hbase", "create_table 'a', 'f'\n");
  box.write("b.sh", "echo \"drop_table 'b'\" | hbase shell\n");
  const Outcome outcome = box.run("hbplan lint .");
  CHECK(has(outcome.out, "did you mean `create`?"));
  CHECK(has(outcome.out, "did you mean `drop`?"));
}

TEST_CASE("a program's source gets an error that says what to give instead") {
  const Sandbox box;
  box.write("Make.java", "class Make {\n  void run() { admin.createTable(descriptor); }\n}\n");
  box.write("make.py", "connection.create_table('t', {'f': dict(max_versions=3)})\n");
  for (const std::string command :
       {"lint Make.java", "lint make.py", "import make.py", "diff Make.java make.py"}) {
    const Outcome outcome = box.run("hbplan " + command);
    CHECK(outcome.status != 0);
    CHECK(has(outcome.out + outcome.err, "a program's source"));
    CHECK(has(outcome.out + outcome.err, "describe"));
  }
  box.write("calls.py", fmt::format("SCRIPT = \"\"\"\n{}\"\"\"\n", kRefused));
  CHECK(has(box.run("hbplan lint calls.py").out, "unknown-compression"));
}

TEST_CASE("a folder is read without the files that Git ignores") {
  const Sandbox box;
  box.write("ok.hbase", kSound);
  box.write("refused", kRefused);
  box.write(".gitignore", "build/\n*.old.hbase\n");
  REQUIRE(box.run("mkdir -p build/deep \"it's\" && cp refused build/deep/t.hbase && cp refused "
                  "\"it's/t.old.hbase\""
                  " && cp ok.hbase \"it's\"")
              .status == 0);
  CHECK(box.run("hbplan lint .").status == 1);  // It is no repository yet.
  REQUIRE(box.run("git init -q").status == 0);
  for (const std::string path : {".", "./", "$PWD", "\"it's\""})
    CHECK(box.run("hbplan lint " + path).status == 0);
  for (const std::string path : {"build", "build/deep", "\"it's/t.old.hbase\""})
    CHECK(box.run("hbplan lint " + path).status == 1);
  CHECK(box.run("git add -f build && hbplan lint .").status == 1);
}

TEST_CASE("linked and hidden folders are read, each once, but not those of tools") {
  const Sandbox box;
  for (const char* folder : {"top/real", "top/.ci", "far", "top/.git", "top/.venv/lib", "beside"})
    box.write(fmt::format("{}/t.hbase", folder), kRefused);
  REQUIRE(box.run("cd top && ln -s ../far linked && ln -s real alias && ln -s . self && ln -s .. up && "
                  "ln -s ../top ../far/back && ln -s nowhere gone && ln -s loop loop")
              .status == 0);
  CHECK(box.run("hbplan lint top --format github | grep -o 'file=[^,]*'").out ==
        "file=top/.ci/t.hbase\nfile=top/linked/t.hbase\nfile=top/real/t.hbase\n");
}

TEST_CASE("--write-baseline replaces only a baseline or an empty file") {
  const Sandbox box;
  box.write("a.hbase", kRefused);
  box.write("b.hbase", kSound);
  const Outcome outcome = box.run("hbplan lint --write-baseline b.hbase a.hbase");
  CHECK(outcome.status == 2);
  CHECK(has(outcome.err, "will not write over b.hbase: it is not a baseline"));
  CHECK(box.read("b.hbase") == kSound);
  box.write("known", "");
  CHECK(box.run("hbplan lint a.hbase --write-baseline known && hbplan lint b.hbase --write-baseline known")
            .status == 0);
}

TEST_CASE("the commit hook runs for each kind of file that a folder is searched for") {
  const Sandbox box;
  const std::string hook = read_source(source_path(".pre-commit-hooks.yaml"))->text();
  const std::string_view pattern = trim(std::string_view(hook).substr(hook.find("files: (?i)") + 11));
  for (const std::string ending : {"hbase", "rb", "ddl", "hql", "sql", "sh", "bash", "md", "txt"}) {
    CAPTURE(ending);
    box.write("t." + ending, kRefused);
    CHECK(has(box.run("hbplan lint .").out, "t." + ending + ":1"));
    CHECK(box.run(fmt::format("echo t.{} | grep -E '{}'", ending, pattern)).status == 0);
  }
}

}  // namespace
}  // namespace hbplan::testing
