// What commands may write over, and how they end when the output or the memory gives out.
#include "base/text.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

using testing::has;

struct Fixture : testing::Sandbox {
  Fixture() {
    write("t.yaml",
          "table: t\nfields: {user: int, shop: int, ts: time}\nrow_key: [ts, user]\nfamilies: [d]\n"
          "splits: {file: t.splits}\nworkload: {sample: s.csv, time: ts}\nqueries:\n"
          "  latest: {equals: [user], order: {ts: desc}, limit: 20, per_second: 900}\n"
          "  shop: {equals: [shop]}\n");
    write("s.csv", testing::csv("user,shop,ts", 9000, [](int64_t i, Random&) {
            return fmt::format("{},{},{}", i * 7 % 1999, i % 701, testing::kStart + i * 5000);
          }));
    write("t.splits", "1\n2\n3\n");
    write(".hbplan.yaml", "hbase: '2.6'\n");
    write("t.hbase", "create 'a', 'f'\ncreate 'b', {NAME => 'f', COMPRESSION => 'GZIP'}\ncreate 'c', 'f'\n");
  }

  [[nodiscard]] std::string checksums() const {
    return run("find . -type f ! -name '.std*' | sort | xargs cksum").out;
  }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "no command writes over a file that it reads, by any path or link") {
  REQUIRE(run("ln -s t.yaml soft && ln s.csv hard && mkdir parts && cp s.csv parts/p && cp s.csv far && "
              "ln -s ../far parts/q && ln -s parts alias && hbplan lint t.hbase --write-baseline known")
              .status == 0);
  const std::string before = checksums();
  std::vector<std::string> commands{"lint t.yaml -o t.yaml",
                                    "lint . -o t.hbase",
                                    "lint t.yaml --write-baseline s.csv",
                                    "diff t.yaml t.yaml -o s.csv",
                                    "lint t.hbase --fix -o t.hbase",
                                    "lint t.yaml --write-baseline soft",
                                    "lint t.yaml --write-baseline t.splits",
                                    "lint t.yaml --write-baseline .hbplan.yaml",
                                    "lint t.hbase --baseline known -o known",
                                    "diff t.yaml t.yaml -o soft",
                                    "import t.hbase -o t.hbase --force",
                                    "import - -o t.hbase --force < t.hbase",
                                    "init --sample s.csv -o hard --force",
                                    "init --sample parts -o far --force",
                                    "advise t.yaml -o s.csv --force",
                                    "advise t.yaml -o t.splits --force",
                                    "ddl t.yaml --splits-file known -o known",
                                    "review t.yaml --sample parts -o alias/p",
                                    "review t.yaml --sample - -o far < far"};
  for (const char* command : {"review", "simulate", "splits", "ddl", "codegen", "key ts=2026-01-01 user=1"}) {
    const std::vector<std::string_view> words = split(command, ' ');
    for (const char* output : {"parts/../t.yaml", "soft", "hard", "t.splits", ".hbplan.yaml"})
      commands.push_back(fmt::format("{} t.yaml{} -o {}", words[0], command + words[0].size(), output));
  }
  for (const std::string& command : commands) {
    CAPTURE(command);
    const testing::Outcome outcome = run("hbplan " + command);
    CHECK(outcome.status == 2);
    CHECK(has(outcome.err, "will not write over"));
  }
  CHECK(has(run("hbplan lint t.yaml --write-baseline new -o ./new").err, "would replace the baseline"));
  CHECK(checksums() == before);
  CHECK(run("hbplan lint t.hbase --baseline known --write-baseline known").status == 0);
}

TEST_CASE_FIXTURE(Fixture,
                  "lint replaces its own earlier report and baseline in the folder that it searches") {
  for (const char* output : {"-o report.txt", "--format github -o notes.md", "--write-baseline known.txt"}) {
    for (int round = 0; round < 2; ++round)
      CHECK(run(fmt::format("hbplan lint . --fail-on never {}", output)).status == 0);
  }
  CHECK(run("hbplan lint . --baseline known.txt -o known.txt").status == 2);
}

TEST_CASE_FIXTURE(Fixture, "an output that cannot be written is refused before the sample is read") {
  REQUIRE(run("mkfifo silent").status == 0);
  for (const char* command : {"review", "advise"}) {
    for (const char* output : {"t.splits", "gone/file", "."})
      CHECK(run(fmt::format("timeout 20 hbplan {} t.yaml --sample silent -o {}", command, output)).status ==
            2);
  }
}

TEST_CASE_FIXTURE(Fixture, "import replaces an edited spec only with --force, and writes all or none") {
  write("t.hbase", "create 'a', 'f'\ncreate 'b', 'f'\n");
  for (const std::string output : {"specs/", "all.yaml"}) {
    const std::string command = "hbplan import t.hbase -o " + output;
    const std::string file = output == "specs/" ? "specs/b.yaml" : output;
    REQUIRE(run(command).status == 0);
    CHECK(run(command).status == 0);
    const std::string imported = read(file);
    write(file, imported + "row_key: [id]\n");
    REQUIRE(run("rm -f specs/a.yaml").status == 0);
    const std::string before = checksums();
    CHECK(has(run(command).err, file + " exists already"));
    CHECK(checksums() == before);
    CHECK(run(command + " --force").status == 0);
    CHECK(read(file) == imported);
  }
}

TEST_CASE_FIXTURE(Fixture, "advise edits its own spec, and replaces any other only with --force") {
  REQUIRE(run("hbplan advise t.yaml -o best.yaml").status == 0);
  CHECK(run("hbplan advise t.yaml -o best.yaml").status == 0);
  for (const char* file : {"best.yaml", "best_shop.yaml"}) {
    const std::string advised = read(file);
    write(file, "mine");
    CHECK(run("hbplan advise t.yaml -o best.yaml").status == 2);
    CHECK(read(file) == "mine");
    CHECK(run("hbplan advise t.yaml -o best.yaml --force").status == 0);
    CHECK(read(file) == advised);
  }
  const std::string own = read("t.yaml");
  write("t_shop.yaml", "mine");
  CHECK(run("hbplan advise t.yaml -o t.yaml").status == 2);
  CHECK(read("t.yaml") == own);
  CHECK(run("rm t_shop.yaml && hbplan advise t.yaml -o t.yaml").status == 0);
  CHECK(read("t.yaml") == read("best.yaml"));
}

TEST_CASE_FIXTURE(Fixture, "an open stream is added to, whatever it is called") {
  for (const char* output : {"/dev/stdout >>", "/dev/fd/3 3>>", "/proc/self/fd/1 >>", "link >>"}) {
    CAPTURE(std::string(output));
    CHECK(run(fmt::format("ln -sf /dev/stdout link; echo old > log; hbplan splits t.yaml -o {} log; cat log",
                          output))
              .out == "old\n1\n2\n3\n");
  }
  CHECK(run("echo a; hbplan splits t.yaml -o /dev/stdout; echo z").out == "a\n1\n2\n3\nz\n");
  CHECK(run("echo old > log; hbplan init -o /dev/stdout >> log && head -n 1 log").out == "old\n");
  CHECK(run("ln -s new dangling; hbplan splits t.yaml -o dangling; cat new").out == "1\n2\n3\n");
}

TEST_CASE_FIXTURE(Fixture, "a closed pipe ends the run quietly, though the sample has no end") {
  for (const char* output : {"", "-o /dev/stdout"}) {
    const testing::Outcome outcome =
        run(fmt::format("yes 1,2,1767225600000 2> /dev/null | (timeout 20 hbplan key t.yaml --sample - {}; "
                        "echo $? > status) | head -n 1; cat status",
                        output));
    CHECK(outcome.out == "17672256000001\n0\n");
    CHECK_FALSE(has(outcome.err, "error"));
  }
}

// AddressSanitizer cannot start under a limit on address space.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE_FIXTURE(Fixture, "wherever memory runs out, the run says so and leaves nothing") {
  REQUIRE(run("mkdir scratch").status == 0);
  int failures = 0;
  for (int megabytes = 20; megabytes <= 300; megabytes += 7) {
    CAPTURE(megabytes);
    const std::string limit = fmt::format("ulimit -v {}; TMPDIR=scratch timeout 60 ", megabytes * 1024);
    if (run(limit + "hbplan --version").status != 0) continue;  // Its libraries do not fit.
    const testing::Outcome outcome = run(limit + "hbplan simulate t.yaml --threads 3 --fail-on never");
    CHECK(run("ls -A scratch").out == "");
    if (outcome.status == 0) continue;
    ++failures;
    CHECK(outcome.status == 2);
    CHECK(has(outcome.err, "out of memory"));
  }
  CHECK(failures > 0);
}
#endif

TEST_CASE_FIXTURE(Fixture, "ddl warns of a splits file that is missing or holds other keys") {
  const std::string command = "hbplan ddl t.yaml --splits-file given";
  const testing::Outcome missing = run(command);
  CHECK(missing.status == 0);
  CHECK(has(missing.out, "SPLITS_FILE => 'given'"));
  CHECK(has(missing.err, "warning: the splits file given is missing"));
  write("given", "1\n2\n");
  CHECK(has(run(command).err, "it has 2 keys, and the plan has 3"));
  write("given", "1\n2 \n3\n");
  CHECK(has(run(command).err, "it has `2 ` where the plan has `2`"));
  write("given", "3\r\n1\r\n\\x32");
  CHECK(run(command).err == "");
  REQUIRE(run("hbplan splits t.yaml --regions 5 -o given --fail-on never").status == 0);
  CHECK(run(command + " --regions 5").err == "");
  const testing::Outcome no_sample = run("rm s.csv; " + command + " --regions 5");
  CHECK(no_sample.status == 0);
  CHECK(has(no_sample.err, "were not checked"));
}

}  // namespace hbplan
