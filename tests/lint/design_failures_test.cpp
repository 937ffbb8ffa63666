// Failures that HBase users have had, each with a fixed twin.
#include "base/text.h"
#include "support/report.h"

namespace hbplan {
namespace {

using testing::has;

testing::Report lint(const std::string& text, const std::string& name = "t.yaml",
                     const std::string& config = "") {
  const testing::Sandbox box;
  box.write(name, text);
  box.write(".hbplan.yaml", config);
  return {box, "hbplan lint " + name};
}

std::string spec(const std::string& rest) { return "table: t\nfamilies: {d: {compression: LZ4}}\n" + rest; }

}  // namespace

TEST_CASE("a cluster that has outgrown its salt buckets") {
  const std::string text = spec(
      "fields: {gauge: string, ts: time}\ncluster: {region_servers: 18}\n"
      "row_key: [{salt: [gauge], buckets: 4, encoding: byte}, {field: ts, truncate: 1h}, gauge]\n");
  CHECK(lint(text).rules() == "too-few-buckets");
  CHECK(lint(replace_all(text, "buckets: 4", "buckets: 36")).rules().empty());
}

TEST_CASE("a TTL that fires at once") {
  const std::string text =
      "table: t\nfields: {ts: time}\nfamilies: {e: {ttl: 600, compression: LZ4}}\nworkload: {timestamp: "
      "{field: ts, unit: s}}\n";
  CHECK(has(lint(text).finding("timestamp-defeats-ttl"), "year 1970"));
  CHECK(lint(replace_all(text, "unit: s", "unit: ms")).rules().empty());
}

TEST_CASE("tables that each look reasonable and together bring the cluster down") {
  const auto tenants = [](int count) {
    std::string script;
    for (int i = 0; i < count; ++i)
      script += fmt::format(
          "create 'tenant_{}', {{NAME => 'd', COMPRESSION => 'LZ4'}}, {{NUMREGIONS => 80, SPLITALGO => "
          "'HexStringSplit'}}\n",
          i);
    return lint(script, "t.hbase", "cluster: {region_servers: 12, heap: 24GB}");
  };
  const std::string finding = tenants(300).finding("region-budget");
  CHECK(has(finding, "24,000 regions on 12 servers is 2,000 each"));
  CHECK(has(finding, "4.9 MiB"));  // 24 GiB x 0.4 / 2000
  CHECK(tenants(1).rules().empty());
}

TEST_CASE("one enormous row") {
  const testing::Sandbox box;
  box.write(".hbplan.yaml", "rules: {large-row: {megabytes: 1}}");
  std::string sample = "trace,span,log\n";
  for (int i = 0; i < 3000; ++i)
    sample += fmt::format("{},{},{}\n", i % 3 == 0 ? std::to_string(i) : "batch", i, std::string(600, 'x'));
  box.write("s.csv", sample);
  const std::string text =
      "table: t\nfields: {trace: string, span: int, log: string}\nrow_key: [trace]\nsplits: none\n"
      "families: {s: {qualifier: span, compression: LZ4}}\nworkload: {sample: s.csv}\n";
  box.write("t.yaml", text);
  const std::string finding = testing::Report(box, "hbplan simulate t.yaml").finding("large-row");
  CHECK(has(finding, "`batch`"));
  CHECK(has(finding, "2,000 cells"));
  box.write("t.yaml", replace_all(text, "[trace]", "{separator: _, parts: [trace, span]}"));
  CHECK(testing::Report(box, "hbplan simulate t.yaml").rules().empty());
}

TEST_CASE("a bulk load into guessed regions") {
  const testing::Sandbox box;
  std::string sample = "branch,policy\n";
  for (int i = 0; i < 40000; ++i)
    sample += fmt::format("{},{:06}\n", i % 20 < 11 ? 31 : 40 + i / 20 % 50, i * 7919 % 1000000);
  box.write("s.csv", sample);
  const std::string text = spec(
      "fields: {branch: {type: string, length: 2}, policy: string}\nrow_key: [branch, policy]\n"
      "workload: {sample: s.csv, row_bytes: 1KB, backfill: {rows: 3e9}}\n");
  box.write("guessed.yaml", text + "splits: {keys: ['2', '4', '6', '8']}\n");
  CHECK(has(testing::Report(box, "hbplan lint guessed.yaml").finding("bulk-load-too-few-regions"),
            "5 reducers"));
  box.write("planned.yaml", text + "splits: {regions: 320}\n");
  CHECK(testing::Report(box, "hbplan lint planned.yaml").rules().empty());
  CHECK(std::stoi(box.run("hbplan splits planned.yaml | grep -c ^31").out) > 160);
}

TEST_CASE("a misspelt attribute") {
  const std::string text = "create 't', {NAME => 'c', COMPRESSION => 'LZ4', VERSION => 3}\n";
  const testing::Report report = lint(text, "t.hbase");
  CHECK(report.outcome.status == 1);
  CHECK(report.number("/findings/0/column") == text.find("VERSION") + 1);
  CHECK(has(report.text("/findings/0/help"), "VERSIONS"));
  CHECK(lint(replace_all(text, "VERSION", "VERSIONS"), "t.hbase").rules().empty());
}

TEST_CASE("collisions and wrong order come with two keys, and look-alikes stay quiet") {
  CHECK(has(lint(spec("fields: {a: {type: string, values: [x, x_y]}, b: string}\nrow_key: {separator: _, "
                      "parts: [a, b]}"))
                .finding("ambiguous-key"),
            "both give `x_y_a`"));
  CHECK(lint(spec("fields: {a: {type: string, alphabet: lower}, b: int}\nrow_key: [a, b]")).rules().empty());
  CHECK(lint(spec("row_key: [{hash: [a], length: 8}, a, b]\nqueries: {q: {equals: [a]}}")).rules().empty());
  CHECK(has(lint(spec("fields: {n: {type: int, min: -1}}\nrow_key: [{field: n, encoding: int32}]\nqueries: "
                      "{q: {range: n}}"))
                .finding("unordered-part"),
            R"(`\x00\x00\x00\x00` (n 0) sorts before `\xFF\xFF\xFF\xFF` (n -1))"));
}

}  // namespace hbplan
