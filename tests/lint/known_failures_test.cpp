// Failures that HBase users have had with keys and splits, each with its fixed twin.
#include "support/report.h"
#include "support/samples.h"

namespace hbplan {
namespace {

using testing::csv;
using testing::has;
using testing::Report;

struct Fixture : testing::Sandbox {
  Report check(const std::string& command, const std::string& yaml) const {
    write("t.yaml", "table: t\nfamilies: {d: {compression: SNAPPY}}\n" + yaml);
    return {*this, "hbplan " + command + " t.yaml"};
  }
  Report lint(const std::string& yaml) const { return check("lint", yaml); }
  Report review(const std::string& yaml) const { return check("review --sample s.csv", yaml); }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "digit keys under letter splits") {
  const std::string key = "fields: {member: {type: int, min: 73000000, max: 73999999}}\nrow_key: [member]\n";
  const std::string finding =
      lint(key + "splits: {keys: [d, g, j, m, p, s, v]}").finding("unreachable-regions");
  CHECK(has(finding, "7 of the 8 regions"));
  CHECK(has(finding, "keys start with `73`"));
  CHECK(has(finding, "fit only that range"));
  CHECK(has(lint(key + "splits: {keys: [1, 2, 3, 4, 5, 6, 7, 8, 9]}").finding("unreachable-regions"),
            "9 of the 10 regions"));

  write("s.csv", csv("member", 50'000, [](int64_t i, Random&) {
          return std::to_string(73'000'000 + i * 618'033 % 1'000'000);
        }));
  const Report mended = review(key + "splits: {regions: 8}");
  CHECK(mended.rules() == "");
  CHECK(mended.each("/regions", "start_key").substr(1) == "73125 7325 73375 735 73625 7375 73875");
  CHECK(has(mended.text("/splits/caveats"), "fit only"));
}

TEST_CASE_FIXTURE(Fixture, "splits for a salt that the writer never adds") {
  const std::string fields = "fields: {host: string, ts: time}\n";
  const std::string splits = R"(splits: {keys: ['\x01', '\x02', '\x03', '\x04', '\x05', '\x06', '\x07']})";
  const std::string finding = lint(fields + "row_key: [host, {field: ts, descending: true}]\n" + splits)
                                  .finding("unreachable-regions");
  CHECK(has(finding, "7 of the 8 regions"));
  CHECK(has(finding, "add the salt"));
  CHECK(lint(fields +
             "row_key: [{salt: [host], buckets: 8, encoding: byte}, host, {field: ts, descending: true}]\n" +
             splits)
            .rules() == "");
}

TEST_CASE_FIXTURE(Fixture, "a salted key in a table that was never split") {
  const std::string key =
      "row_key: {separator: _, parts: [{salt: [metric, source], buckets: 6, encoding: byte}, metric, "
      "source]}\ncluster: {region_servers: 6}\n";
  CHECK(has(lint(key + "splits: none").finding("salt-without-splits"), "`\\x01` to `\\x05`"));
  CHECK(lint(key).rules() == "");
  CHECK(run("hbplan splits t.yaml").out == "\\x01\n\\x02\n\\x03\n\\x04\n\\x05\n");
}

TEST_CASE_FIXTURE(Fixture, "a remainder that goes negative") {
  write("s.csv", csv("cart", 40'000, [](int64_t, Random& random) {
          return fmt::format("{:016x}-{:016x}", random.next(), random.next());
        }));
  const auto spec = [](std::string_view sign) {
    return fmt::format(
        "row_key: {{separator: _, parts: [{{salt: [cart], buckets: 8, algorithm: java, sign: {}}}, "
        "cart]}}\nsplits: {{keys: [1, 2, 3, 4, 5, 6, 7]}}",
        sign);
  };
  const Report report = review(spec("remainder"));
  CHECK(report.finds("negative-salt"));
  CHECK(has(report.finding("uneven-splits"), "region 1 gets 56.25%, region 2 gets 6.25%"));
  CHECK(report.number("/regions/0/writes") / 40'000 == doctest::Approx(0.5625).epsilon(0.01));
  CHECK(review(spec("floor_mod")).rules() == "");
}

TEST_CASE_FIXTURE(Fixture, "numbers without padding") {
  const std::string fields = "fields: {number: {type: int, min: 1, max: 200000}}\n";
  const std::string faulty =
      fields + "row_key: [{literal: acct}, number]\nsplits: {keys: [acct50000, acct100000, acct150000]}";
  const Report report = lint(faulty);
  CHECK(report.finds("unsorted-splits"));
  CHECK(has(report.finding("uneven-splits"), "region 3 gets 44.44%"));
  CHECK(report.finds("unpadded-number"));
  write("s.csv",
        csv("number", 200'000, [](int64_t i, Random&) { return std::to_string(1 + i * 61'803 % 200'000); }));
  CHECK(check("simulate --no-storage --sample s.csv", faulty).each("/regions", "writes") ==
        "5 55555 88889 55551");
  CHECK(lint(fields + "row_key: [{literal: acct}, {field: number, pad: 8}]\nsplits: {keys: [acct00050000, "
                      "acct00100000, acct00150000]}")
            .rules() == "");
}

TEST_CASE_FIXTURE(Fixture, "rising ids with perfect splits") {
  write("s.csv", csv("id", 40'000, [](int64_t i, Random&) { return std::to_string(40'000'000 + i * 100); }));
  const std::string key = "row_key: [{field: id, pad: 10}]\n",
                    splits = "splits: {keys: ['0041000000', '0042000000', '0043000000']}";
  const Report report = review("fields: {id: int}\n" + key + splits);
  CHECK(report.number("/skew/total") == 1);
  CHECK(report.number("/skew/typical_window") == 4);
  CHECK(has(report.finding("moving-hotspot"), "{hash: [id], length: 4}"));
  CHECK(lint("fields: {id: {type: int, increasing: true}}\n" + key + splits).rules() == "rising-key");

  // Even where nothing says that the id rises, splits cut from it are not passed off as a cure.
  write("t.yaml", "table: t\nfamilies: [d]\nfields: {id: int}\n" + key);
  const testing::Outcome cut = run("hbplan splits t.yaml --regions 4 --sample s.csv");
  CHECK(cut.status == 1);
  CHECK(has(cut.err, "rising-key"));
  CHECK(review("fields: {id: {type: int, increasing: true}}\nrow_key: [{hash: [id]}, id]").rules() == "");
}

TEST_CASE_FIXTURE(Fixture, "fewer rows than were loaded") {
  // Seven lines in fifty repeat the client and the second of the line before.
  write("s.csv", csv("client,ts,line", 50'000, [](int64_t i, Random&) {
          const int64_t event = i % 50 < 14 ? i - i % 2 : i;
          return fmt::format("c{},{},{}", mix_bits(event) % 3000, testing::kStart + event * 1000 + i % 2, i);
        }));
  const auto spec = [](std::string_view more_parts, std::string_view writes) {
    return fmt::format(
        "fields: {{client: string, ts: time, line: int}}\nsplits: {{algorithm: HexStringSplit, regions: "
        "8}}\nworkload: {{time: ts, writes: {}}}\n"
        "row_key: {{separator: _, parts: [{{hash: [client], algorithm: md5}}, client, {{field: ts, unit: "
        "s}}{}]}}",
        writes, more_parts);
  };
  const Report report = review(spec("", "insert"));
  CHECK(has(report.finding("lost-records"), "keeps only 43,000 of 50,000 records: 7,000 (14.0%)"));
  CHECK(has(report.finding("lost-records"), "2 records share `"));
  CHECK(review(spec("", "upsert")).rules() == "");
  CHECK(review(spec(", line", "insert")).rules() == "");
}

}  // namespace hbplan
