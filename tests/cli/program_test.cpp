#include "support/paths.h"
#include "support/report.h"
#include "support/samples.h"

namespace hbplan {
namespace {

using testing::has;

struct Fixture : testing::Sandbox {
  Fixture() {
    write("t.yaml",
          "table: t\nfields: {id: string, note: string, ts: time}\nrow_key: [id, ts]\nfamilies: [d]\nsplits: "
          "{regions: 8}\nworkload: {sample: s.csv, time: ts}");
    write("s.csv", testing::csv("id,note,ts", 30'000, [](int64_t i, Random& random) {
            return fmt::format("u{:04},n{},{}", random.below(random.below(9000) + 1), random.next(),
                               testing::kStart + i / 3 * 1000);
          }));
    REQUIRE(run("mkdir scratch").status == 0);
  }
  [[nodiscard]] bool leaves_nothing() const { return run("ls -A scratch").out.empty(); }
};

}  // namespace

TEST_CASE("each example fails as drafted and is clean as mended") {
  const testing::Sandbox box;
  for (const auto& [name, rule] : {std::pair{"user_tag", "ttl-removes-nothing"},
                                   {"action_log", "lost-records"},
                                   {"device_track", "hot-value"}}) {
    const std::string folder = testing::source_path("examples/") + name;
    const testing::Report draft(box, "hbplan review " + folder + "/draft.yaml");
    CHECK(draft.outcome.status == 1);
    CHECK(draft.finds(rule));
    CHECK(testing::Report(box, "hbplan review " + folder + "/mended.yaml").rules() == "");
  }
}

TEST_CASE_FIXTURE(Fixture, "reports are the same with any number of threads") {
  for (const char* command : {"review t.yaml --detail", "simulate t.yaml --format json", "splits t.yaml"}) {
    const std::string one = run(fmt::format("hbplan {} --threads 1", command)).out;
    CHECK(one.size() > 20);
    for (const int threads : {2, 8})
      CHECK(run(fmt::format("hbplan {} --threads {}", command, threads)).out == one);
  }
}

TEST_CASE_FIXTURE(Fixture, "the exit status tells passing, findings and failure apart") {
  CHECK(run("hbplan lint t.yaml").status == 0);
  CHECK(run("hbplan lint t.yaml --fail-on warning").status == 1);
  CHECK(run("hbplan review t.yaml").status == 1);
  CHECK(run("hbplan review t.yaml --fail-on never").status == 0);
  for (const auto& [command, message] : {std::pair{"", "review"},
                                         {"reveiw t.yaml", "did you mean `review`?"},
                                         {"review", "SPEC is required"},
                                         {"review t.yaml --no-storag", "did you mean `--no-storage`?"},
                                         {"review t.yaml --format jsn", "did you mean `json`?"},
                                         {"splits t.yaml --regions 1000000", "from 1 to 100000"},
                                         {"review gone.yaml", "cannot read gone.yaml"},
                                         {"review t.yaml --sample gone.csv", "cannot read gone.csv"},
                                         {"review s.csv", "s.csv:1:1"},
                                         {"lint scratch", "no table"},
                                         {"key t.yaml id=1", "ts=VALUE"}}) {
    const testing::Outcome outcome = run(fmt::format("hbplan {}", command));
    CHECK(outcome.status == 2);
    CHECK(outcome.out == "");
    CHECK(has(outcome.err, message));
  }
}

TEST_CASE_FIXTURE(Fixture, "key shows one key, then its region") {
  write("k.yaml",
        "table: t\nfamilies: [d]\nrow_key: [{hash: [id], algorithm: md5}, {literal: '\\x00'}, id]\nsplits: "
        "{regions: 4}");
  CHECK(run("hbplan key k.yaml id=foo").out == "acbd\\x00foo\nregion 3 of 4, from 8 to c\n");
}

TEST_CASE_FIXTURE(Fixture, "colour is for terminals, and users' text cannot bring its own") {
  write("s.csv", "id,note,ts\n\x1B[2J,\x1B[31m,1767225600000\n\x1B[2J,\x07,1767225600000\n");
  const std::string piped = run("hbplan review t.yaml").out;
  CHECK(has(piped, "note=\\x1B[31m"));
  CHECK_FALSE(has(piped, "\x1B"));
  CHECK(has(run("TERM=xterm NO_COLOR= script -qec 'hbplan review t.yaml' /dev/null").out, "\x1B[1;31mFAIL"));
  CHECK_FALSE(has(run("TERM=xterm NO_COLOR=1 script -qec 'hbplan review t.yaml' /dev/null").out, "\x1B[1"));
}

TEST_CASE_FIXTURE(Fixture, "a full disk or a bad path loses nothing and leaves nothing") {
  const testing::Outcome full = run("ulimit -f 100; TMPDIR=scratch hbplan review t.yaml");
  CHECK(full.status == 2);
  CHECK(has(full.err, "scratch data"));
  CHECK(leaves_nothing());

  write("scratch/old", "kept");
  CHECK(has(run("ulimit -f 1; hbplan splits t.yaml --regions 2000 -o scratch/old").err,
            "cannot write scratch/old"));
  CHECK(run("ls -A scratch; cat scratch/old").out == "old\nkept");
  CHECK(has(run("hbplan splits t.yaml -o gone/file").err, "cannot write gone/file"));
  CHECK(has(run("hbplan splits t.yaml > /dev/full").err, "No space left"));
  CHECK(has(run("TMPDIR=gone hbplan review t.yaml").err, "scratch folder"));
}

TEST_CASE_FIXTURE(Fixture, "an interrupt removes the scratch data") {
  for (const char* signal : {"INT", "TERM"}) {
    // The pipe stays open, so the run is still reading when the signal comes.
    const testing::Outcome outcome = run(fmt::format(
        "set -m; rm -f pipe; mkfifo pipe; TMPDIR=scratch hbplan review t.yaml --sample pipe -o out & "
        "exec 3> pipe; cat s.csv >&3; until [ -n \"$(ls scratch)\" ]; do sleep 0.01; done; kill -{} $!; wait "
        "$!",
        signal));
    CHECK(outcome.status > 128);
    CHECK(has(outcome.err, "interrupted"));
    CHECK(leaves_nothing());
    CHECK(run("test -e out").status == 1);
  }
}

}  // namespace hbplan
