#include "base/text.h"
#include "review/reviewer.h"

namespace hbplan {
namespace {

using testing::has;
using testing::kStart;
using testing::Report;
using testing::Reviewer;

const std::string kClicks = R"(fields: {user: string, ts: time, page: string}
row_key: {separator: _, parts: [{hash: [user]}, user, ts]}
splits: {regions: 16}
workload: {time: ts})";

std::string anyone(int64_t i, Random& random) {
  return fmt::format("u{},{},p", random.next(), kStart + i * 1000);
}

std::string one_in_three(int64_t i, Random& random) {
  return i % 3 == 0 ? fmt::format("bot,{},p", kStart + i * 1000) : anyone(i, random);
}

TEST_CASE_FIXTURE(Reviewer, "the verdict is the same in every format, and whatever --fail-on says") {
  sample("user,ts,page", 3000, one_in_three);
  const Report report = review(kClicks, "--sample s.csv --fail-on never");
  CHECK(report.text("/verdict") == "fail");
  CHECK(report.outcome.status == 0);
  CHECK(has(report.outcome.out, "\"passed\": true"));
  const std::string command = "hbplan review t.yaml --sample s.csv --fail-on never --format ";
  CHECK(has(run(command + "text").out, "t: FAIL, 1 error. `bot` of `user` takes 33.3% of all writes"));
  CHECK(has(run(command + "markdown").out, "## t: FAIL"));
  CHECK(has(run(command + "html").out, "<span class=\"badge error\">✕ FAIL</span>"));

  sample("user,ts,page", 3000, anyone);
  CHECK(review(kClicks).text("/summary") ==
        "Writes are even over an assumed 8 servers, and no record is lost.");
  CHECK(has(run(command + "html --no-storage").out, "<span class=\"badge warning\">? UNPROVEN</span>"));
  CHECK(has(run(command + "markdown --no-storage").out, "## t: UNPROVEN"));
}

TEST_CASE_FIXTURE(Reviewer, "the sentence of a FAIL names its error, though writes are even") {
  sample("user,ts,page", 3000,
         [](int64_t i, Random&) { return fmt::format("u{},{},p{}", i / 2, kStart + i / 2, i); });
  CHECK(review(kClicks).text("/summary") ==
        "The key keeps only 1,500 of 3,000 records: 1,500 (50.0%) are overwritten.");
}

TEST_CASE_FIXTURE(Reviewer,
                  "records that a thin sample keeps apart do not pass if the table would lose them") {
  // One record in 1,000 of 1,000 devices, which each write once a second.
  sample("device,ts,v", 3000,
         [](int64_t i, Random&) { return fmt::format("d{},{},{}", i % 1000, kStart + i * 1000 + 7, i); });
  const auto with = [&](const char* facts, const char* time) {
    return review(
        fmt::format("fields: {{device: {{type: string{}}}, ts: time, v: int}}\nsplits: {{regions: 16}}\n"
                    "row_key: {{separator: _, parts: [{{hash: [device]}}, device, {}]}}\nworkload: {{time: "
                    "ts, rows_per_day: 86400000, days: 1}}",
                    facts, time));
  };
  const char* const minute = "{field: ts, truncate: 1m}";
  CHECK(has(with(", distinct: 1000", minute).finding("lost-records"),
            "room for only 1,440,000 of the 86,400,000 records"));
  CHECK(has(with("", minute).finding("unproven"), "the sample is too thin"));
  CHECK(with(", distinct: 1000", "ts").text("/verdict") == "pass");
}

TEST_CASE_FIXTURE(Reviewer, "one region shows nothing of how a busy table will spread") {
  sample("user,ts,page", 3000, anyone);
  const std::string unsplit = replace_all(kClicks, "{regions: 16}", "none");
  CHECK(has(review(replace_all(unsplit, "{time: ts}", "{time: ts, rows_per_day: 2e6}")).finding("unproven"),
            "try `--regions 16`"));
  CHECK(review(replace_all(unsplit, "{time: ts}", "{time: ts, rows_per_day: 2e4}")).text("/verdict") ==
        "pass");
}

TEST_CASE_FIXTURE(Reviewer, "what could not be checked is UNPROVEN, with what would settle it") {
  sample("user,ts,page", 3000, anyone);
  CHECK(has(review(kClicks, "--sample s.csv --no-storage").finding("unproven"), "leave out --no-storage"));
  const std::string updates = replace_all(kClicks, "{time: ts}", "{time: ts, writes: upsert}");
  CHECK(review(updates, "--sample s.csv --no-storage").text("/verdict") == "pass");
  CHECK(review(kClicks, "").text("/verdict") == "unproven");
  CHECK(review("row_key: {separator: _, parts: [when, who]}\nsplits: {regions: 8}", "").text("/verdict") ==
        "unproven");
  CHECK(review("fields: {id: {type: string, alphabet: uuid}, v: int}\nrow_key: [id]", "").text("/verdict") ==
        "pass");

  const std::string large =
      replace_all(kClicks, "regions: 16", "regions: 120") + "\ncluster: {region_servers: 60}";
  const Report small = review(large);
  CHECK(small.outcome.status == 0);
  CHECK(has(small.finding("unproven"), "a sample of about 6,000 records would do"));
  write(".hbplan.yaml", "rules: {unproven: off}");
  CHECK(review(large).text("/verdict") == "unproven");
  sample("user,ts,page", 6000, anyone);
  CHECK(review(large).text("/verdict") == "pass");

  sample("user,ts,page", 9000,
         [](int64_t i, Random& random) { return i % 3 == 0 ? anyone(i, random) : "u,never,p"; });
  CHECK(has(review(kClicks, "--sample s.csv --skip-bad-records").text("/summary"),
            "6,000 of 9,000 records were skipped"));
}

TEST_CASE_FIXTURE(Reviewer,
                  "a generated workload that cannot be made stops the run, whatever else was found") {
  write("t.yaml", "table: t\nfamilies: [d]\n" +
                      replace_all(kClicks, "{time: ts}", "{generate: {records: 10000000}, row_bytes: 1KB}"));
  const testing::Outcome outcome = run("hbplan review t.yaml");
  CHECK(outcome.status == 2);
  CHECK(has(outcome.err, "more than the limit"));
}

TEST_CASE_FIXTURE(Reviewer, "a hotspot is a warning in a quiet table, or below twice a server's share") {
  sample("user,ts,page", 6000, one_in_three);
  const auto at = [&](const char* rate) {
    return review(replace_all(kClicks, "{time: ts}", fmt::format("{{time: ts, rows_per_day: {}}}", rate)));
  };
  CHECK(at("999999").text("/findings/0/severity") == "warning");
  CHECK(at("999999").text("/verdict") == "pass");
  CHECK(at("1000000").text("/findings/0/severity") == "error");
  // A third, and an eighth of the rest, of 1,000 a second.
  CHECK(has(at("86400000").finding("hot-value"), "about 420 a second"));

  // A quarter, and a quarter of the rest, is 1.75 times the share of one of four servers.
  sample("user,ts,page", 6000, [](int64_t i, Random& random) {
    return i % 4 == 0 ? fmt::format("bot,{},p", kStart + i * 1000) : anyone(i, random);
  });
  const Report few = review(kClicks + "\ncluster: {region_servers: 4}");
  CHECK(few.text("/findings/0/severity") == "warning");
  write(".hbplan.yaml", "rules: {hot-range: {skew: 1.4}}");
  CHECK(review(kClicks + "\ncluster: {region_servers: 4}").text("/verdict") == "fail");
}

TEST_CASE_FIXTURE(Reviewer, "a rule that the sample or the declared range disproves does not fire") {
  const std::string salted =
      R"(row_key: [{salt: [id], buckets: 8, algorithm: java, sign: remainder}, {field: id, pad: 9}]
splits: {keys: [1, 2, 3, 4, 5, 6, 7]}
workload: {writes: upsert}
fields: {id: )";
  CHECK(review(salted + "{type: int, min: 1, max: 999999}}", "").rules().empty());
  // "2000000".hashCode() is -1449450318.
  CHECK(review(salted + "{type: int, min: 1, max: 9999999}}", "").finds("negative-salt"));
  sample("id", 5000, [](int64_t, Random& random) { return std::to_string(random.below(99999)); });
  CHECK(review(salted + "int}").rules().empty());
  sample("id", 5000, [](int64_t, Random& random) { return std::to_string(random.below(99999999)); });
  CHECK(review(salted + "int}").finds("negative-salt"));

  sample("born,id,ts", 20'000, [](int64_t i, Random& random) {
    return fmt::format("{},{},{}", 1'000'000'000'000 + random.below(500'000'000'000), i, kStart + i * 1000);
  });
  const std::string birthdays =
      "fields: {born: time, id: int, ts: time}\nrow_key: [born, id]\nsplits: {regions: 8}\n";
  CHECK(review(birthdays + "workload: {time: ts}").rules().empty());
  CHECK(review(birthdays).text("/verdict") == "fail");  // The file's order cannot disprove it.
}

TEST_CASE_FIXTURE(Reviewer, "records that VERSIONS keeps are not lost") {
  sample("user,ts,page", 3000,
         [](int64_t i, Random&) { return fmt::format("u{},{},p{}", i % 1000, kStart + i / 2000, i); });
  const auto lost = [&](int versions, const char* more) {
    return review(fmt::format(
                      "fields: {{user: string, ts: time, page: string}}\nrow_key: [{{hash: [user]}}, user]\n"
                      "families: {{d: {{versions: {}}}}}\nworkload: {{time: ts{}}}",
                      versions, more))
        .number("/storage/lost");
  };
  CHECK(lost(3, "") == 0);
  CHECK(lost(2, "") == 1000);
  CHECK(lost(3, ", timestamp: ts") == 1000);  // Two of each user's three have one timestamp.
}

TEST_CASE_FIXTURE(Reviewer, "a put is hidden only by a delete that came first and is no older") {
  write("s.csv",
        "id,at,ts,op\n"
        "hidden,1767225600001,1767225600005,delete\nhidden,1767225600002,1767225600005,put\n"
        "late,1767225600003,1767225600009,delete\nlate,1767225600004,1767225600008,put\n"
        "removed,1767225600005,1767225600005,put\nremoved,1767225600006,1767225600005,delete\n"
        "kept,1767225600007,1767225600005,delete\nkept,1767225600007,1767225600006,put\n");
  const std::string spec =
      "fields: {id: string, at: time, ts: time, op: string}\nrow_key: [id]\nsplits: none\n"
      "workload: {time: at, operation: op, writes: upsert";
  const Report own = review(spec + ", timestamp: ts}");
  CHECK(has(own.finding("hidden-puts"), "2 puts can never be read"));
  CHECK(own.number("/storage/rows") == 1);
  CHECK(review(spec + "}").number("/storage/rows") == 3);
  CHECK(review(spec + ", timestamp: ts}\nfamilies: {d: {new_version_behavior: true}}")
            .number("/storage/rows") == 3);
}

TEST_CASE_FIXTURE(Reviewer, "reads are judged by their servers too") {
  sample("op,user,ts", 20'000, [](int64_t i, Random& random) {
    return fmt::format("{},u{},{}", i % 2 == 0 ? "put" : "get", i % 4 == 1 ? 0 : random.next(),
                       kStart + i * 100);
  });
  const Report report = review(
      "fields: {op: string, user: string, ts: time}\nrow_key: [{hash: [user]}, user]\n"
      "splits: {regions: 64}\nworkload: {time: ts, operation: op, writes: upsert}");
  CHECK(report.text("/skew/verdict") == "even");
  CHECK(report.text("/verdict") == "fail");
  CHECK(report.number("/read_skew/server/peak") == doctest::Approx(8 * 0.5 + 0.5).epsilon(0.05));
}

TEST_CASE_FIXTURE(Reviewer, "a rule that repeats is shown once in text, and each time in JSON") {
  write("t.hbase", "create 'a', 'f'\ncreate 'b', 'f'\ncreate 'c', 'g'\n");
  const std::string text = run("hbplan lint t.hbase").out;
  CHECK(text.find("[no-compression]") == text.rfind("[no-compression]"));
  CHECK(has(text,
            "also in 2 other places:\n      t.hbase:2:13: table `b`\n      t.hbase:3:13: table `c`: family "
            "`g` is"));
  CHECK(Report(*this, "hbplan lint t.hbase").rules() == "no-compression no-compression no-compression");
}

}  // namespace
}  // namespace hbplan
