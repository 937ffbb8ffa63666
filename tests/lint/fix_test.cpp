#include "base/text.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

using testing::has;

struct Fixture : testing::Sandbox {
  [[nodiscard]] std::string fixed(const std::string& name, std::string_view text) const {
    write(name, text);
    REQUIRE(run("hbplan lint --fix " + name).status != 2);
    return read(name);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a fix uses the quotes that Bash passes on to the HBase shell") {
  const std::string script = R"(echo 'create "a", {NAME=>"f", COMPRESSION=>SNAPPY}' | hbase shell -n
echo "create 'b', {NAME=>'f', COMPRESSION=>LZ4}" | hbase shell -n
)";
  write("make.sh", script);
  CHECK(has(run("hbplan lint make.sh --format sarif").out, R"("text": "\"SNAPPY\"")"));
  CHECK(has(run("hbplan lint make.sh --fix").out, "Made 2 edits"));
  CHECK(run("hbase() { cat; }; . ./make.sh").out == R"(create "a", {NAME=>"f", COMPRESSION=>"SNAPPY"}
create 'b', {NAME=>'f', COMPRESSION=>'LZ4'}
)");
}

TEST_CASE_FIXTURE(Fixture, "a fix that would break the text around it is neither made nor offered") {
  for (const std::string script :
       {"echo \"create “t”, “f”\" | hbase shell -n\n", "echo 'create ‘t’, ‘f’' | hbase shell -n\n",
        "echo \"create 't', 'f' # hbplan: ignore[wal-skipped] old\" | hbase shell -n\n",
        "echo \"create 't', 'f' # hbplan: ignore[wal-skipped] old\" | hbase shell -n\necho \"done\"\n"}) {
    CHECK(fixed("make.sh", script) == script);
    CHECK_FALSE(has(run("hbplan lint make.sh").out, "--fix"));
  }
  const std::string spec =
      "table: t\nfamilies: [d]\nmetadata:\n  note: |\n    text # hbplan: ignore[wal-skipped] is a value\n";
  CHECK(fixed("t.yaml", spec) == spec);
}

TEST_CASE_FIXTURE(Fixture, "no fix makes a refused statement run without its setting") {
  const std::string script = "alter 'prod', {NAME => 'd', TTl => 60}\n";
  CHECK(fixed("t.hbase", script) == script);
}

TEST_CASE_FIXTURE(Fixture, "a fix that fails holds up no other, and one fix may uncover the next") {
  const std::string stays = "echo \"create “a”, “f”\" | hbase shell -n\n";
  CHECK(fixed("make.sh",
              stays + "hbase shell -n <<END\ncreate ‘b’, {NAME => ‘f’, COMPRESSION => SNAPPY}\nEND\n") ==
        stays + "hbase shell -n <<END\ncreate 'b', {NAME => 'f', COMPRESSION => 'SNAPPY'}\nEND\n");
  CHECK(fixed("t.hbase",
              "create 't', 'f' # hbplan: ignore[wal-skipped] old\nalter ‘t’, NAME => ‘f’, VERSIONS => 2\n") ==
        "create 't', 'f'\nalter 't', NAME => 'f', VERSIONS => 2\n");
}

}  // namespace hbplan
