// The commands for a backfill. tests/hbase/test_backfill.py runs them.
#include "base/text.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

struct Load {
  std::string workload;
  std::string key = "[id]";
  std::string note = "x";  // The second record's, as CSV.
  std::string family = "ttl: 30d";
  std::string version = "2.6";
  std::string year = "2031";

  [[nodiscard]] std::string review() const {
    const Sandbox box;
    box.write("s.csv", fmt::format("id,ts,edited,note\n1,{0}-05-01,{0}-03-01,x\n2,{0}-05-02,{0}-05-02,{1}\n",
                                   year, note));
    box.write("t.yaml",
              fmt::format("table: t\nhbase: '{}'\nfields: {{id: int, note: string, ts: {{type: time, "
                          "format: iso8601}}, edited: {{type: time, format: iso8601}}}}\nrow_key: {}\n"
                          "families: {{d: {{columns: [note], {}}}}}\nsplits: none\n"
                          "workload: {{sample: s.csv, time: ts, backfill: {{rows: 1000}}, {}}}\n",
                          version, key, family, workload));
    const Outcome outcome = box.run("hbplan review t.yaml --format json");
    REQUIRE_MESSAGE(outcome.status < 2, outcome.err);
    return outcome.out;
  }
};

TEST_CASE("a backfill's cells get timestamps only as workload.timestamp says") {
  CHECK(has(Load{}.review(), "columns=HBASE_ROW_KEY,d:note "));
  const std::string stamped = Load{"timestamp: {field: edited, unit: us}"}.review();
  CHECK(has(stamped, "columns=HBASE_ROW_KEY,HBASE_TS_KEY,d:note "));
  CHECK(has(stamped, "edited in epoch microseconds"));
  CHECK(has(Load{"writes: upsert"}.review(), "either may win"));
  CHECK_FALSE(has(Load{}.review(), "either may win"));
}

TEST_CASE("ImportTsv's separators are bytes that the data does not hold") {
  const std::string plain = Load{.key = R"({separator: '\x00', parts: [id, ts]})"}.review();
  CHECK(has(plain, "INPUT is tab-separated"));
  CHECK_FALSE(has(plain, "record.delimiter"));
  CHECK(has(Load{.note = "a\tb"}.review(), R"(separator=\\x01)"));
  CHECK(has(Load{.note = "\"a\rb\""}.review(), "record.delimiter=<EOR>"));
  CHECK(has(Load{.note = "\"a<EOR>\nb\""}.review(), "record.delimiter=<EOR1>"));
  CHECK(has(Load{.note = "\"a<EOR1>\nb<EOR>\n\""}.review(), "record.delimiter=<EOR11>"));
  // Two records show only two of the salt's bytes.
  CHECK(has(Load{.key = "[{salt: [id], buckets: 16, encoding: byte}, id]"}.review(), R"(separator=\\x1F)"));
  CHECK(has(Load{.key = "[{hash: [id], encoding: raw, length: 1}, id]"}.review(), "HFileOutputFormat2"));
}

TEST_CASE("a backfill's commands are those of the spec's release") {
  CHECK(has(Load{.version = "2.0"}.review(), "mapreduce.LoadIncrementalHFiles"));
  CHECK(has(Load{.version = "2.2"}.review(), "hbase completebulkload"));
  CHECK_FALSE(has(Load{.version = "1.2"}.review(), "skip.empty.columns"));
}

TEST_CASE("a backfill that goes back further than the TTL is a finding") {
  CHECK(has(Load{"timestamp: ts, rows_per_day: 10"}.review(), "70.0% of the backfill's cells"));
  CHECK(has(Load{"timestamp: edited"}.review(), "50.0% of the backfill's cells"));
  CHECK(has(Load{.workload = "timestamp: ts", .year = "2023"}.review(), "100.0% of the backfill's cells"));
  CHECK_FALSE(has(Load{.year = "2023"}.review(), "backfill-past-ttl"));
  for (const Load& sound : {Load{"rows_per_day: 10"}, Load{"timestamp: ts, rows_per_day: 40"},
                            Load{.workload = "timestamp: ts, rows_per_day: 10",
                                 .family = "ttl: 30d, min_versions: 1, versions: 2"}})
    CHECK_FALSE(has(sound.review(), "backfill-past-ttl"));
}

}  // namespace
}  // namespace hbplan::testing
