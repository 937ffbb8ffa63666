#include "support/report.h"

namespace hbplan {
namespace {

using testing::has;
using testing::Report;
using testing::Sandbox;

const std::string kSpec = R"(table: t
fields: {user: string, ts: time, action: {type: string, values: [view, buy]}}
families: {d: {compression: SNAPPY, ttl: 30d}}
queries: {latest: {equals: [user], order: {ts: desc}, limit: 5, per_second: 100}}
workload: {time: ts, rows_per_day: 5e6, backfill: {rows: 1e9}, generate: {records: 20000}}
)";
const std::string kHashed =
    "row_key: {separator: _, parts: [{hash: [user]}, user, {field: ts, descending: true}]}\n";
const std::string kPlain = "row_key: {separator: _, parts: [user, {field: ts, descending: true}]}\n";

TEST_CASE("a spec alone is reviewed on a generated workload, and the report says so") {
  const Sandbox box;
  box.write("t.yaml", kSpec + kHashed);
  const std::string text = box.run("hbplan review t.yaml").out;
  for (const char* part : {"t: UNPROVEN", "generated", "5,000,000 writes a day for 74 days", "steady at",
                           "hbase completebulkload"}) {
    CHECK(has(text, part));
  }
  CHECK_FALSE(has(text, "regions at the end"));
  CHECK(has(box.run("hbplan review t.yaml --detail").out, "regions at the end"));

  const Report report(box, "hbplan simulate t.yaml --threads 1");
  CHECK(report.number("/queries/0/measured/regions") == 1);
  CHECK(report.number("/life/writes") == 74 * 5e6);
  CHECK(report.text("/backfill/recommended") == "bulk");
  CHECK(report.outcome.out == Report(box, "hbplan simulate t.yaml --threads 5").outcome.out);
}

TEST_CASE("made-up keys neither judge declared splits nor become real ones") {
  const Sandbox box;
  box.write("declared.yaml", kSpec + kPlain + "splits: {keys: ['3', '6']}");
  CHECK(has(box.run("hbplan review declared.yaml").out, "no workload was replayed"));
  CHECK(box.run("hbplan simulate declared.yaml").status == 2);

  box.write("planned.yaml", kSpec + kPlain);
  CHECK(has(box.run("hbplan review planned.yaml").out, "fit only the generated keys"));
  CHECK(box.run("hbplan splits planned.yaml").status == 2);
}

TEST_CASE("ready-made row keys are replayed and cut, and a table of columns is not taken for them") {
  const Sandbox box;
  box.write("t.yaml", "table: t\nfamilies: [d]\nsplits: {regions: 2}\n");
  box.write("keys.txt", "a\nb\n\\xF0c\n\\xF0d\n");
  CHECK(Report(box, "hbplan simulate t.yaml --sample - < keys.txt").each("/regions", "writes") == "2 2");
  CHECK(box.run("hbplan splits t.yaml --sample keys.txt").status == 0);
  box.write("rows.csv", "id,name\n1,a\n");
  CHECK(has(box.run("hbplan simulate t.yaml --sample rows.csv").err, "has columns"));
}

}  // namespace
}  // namespace hbplan
