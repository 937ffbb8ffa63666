#include <algorithm>

#include "base/text.h"
#include "support/report.h"
#include "support/samples.h"

namespace hbplan {
namespace {

using testing::has;

struct Fixture : testing::Sandbox {
  [[nodiscard]] testing::Outcome splits(const std::string& yaml, const std::string& options) const {
    write("t.yaml", "table: t\nfamilies: {d: {compression: SNAPPY}}\n" + yaml);
    return run("hbplan splits t.yaml " + options);
  }
  [[nodiscard]] std::string keys(const std::string& yaml, int regions) const {
    return replace_all(splits(yaml, fmt::format("--regions {}", regions)).out, "\n", " ");
  }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "boundaries follow from the key's lead") {
  CHECK(keys("row_key: [{hash: [id]}, id]", 4) == "4 8 c ");
  CHECK(keys("row_key: [{hash: [id], encoding: upper_hex}, id]", 3) == "555 AAA ");
  CHECK(keys("row_key: [{hash: [id], encoding: raw}, id]", 4) == "@ \\x80 \\xC0 ");
  CHECK(keys("row_key: [{hash: [id], length: 1}, id]", 5) == "3 6 9 c ");
  CHECK(keys("row_key: {separator: ' ', parts: [{literal: ' u'}, {hash: [id]}]}", 2) == "\\x20u\\x208 ");
  CHECK(keys("fields: {id: int}\nrow_key: [{field: id, reverse: true}]", 4) == "25 50 75 ");
  CHECK(keys("fields: {id: {type: string, alphabet: digits}}\nrow_key: [{field: id, reverse: true}]", 5) ==
        "2 4 6 8 ");
  CHECK(keys("fields: {id: {type: string, alphabet: uuid}}\nrow_key: [id]", 2) == "8 ");
  CHECK(keys("row_key: [{salt: [id], buckets: 16}, id]", 4) == "04 08 12 ");
  CHECK(keys("row_key: [{salt: [id], buckets: 4, encoding: byte}, id]", 4) == "\\x01 \\x02 \\x03 ");
  CHECK(keys("row_key: {separator: _, parts: [{salt: [id], buckets: 2}, {hash: [id]}, id]}", 8) ==
        "0_4 0_8 0_c 1 1_4 1_8 1_c ");
  CHECK(keys("splits: {algorithm: DecimalStringSplit, regions: 2}", 3) == "33333333 66666666 ");
}

TEST_CASE_FIXTURE(Fixture, "with nothing to go by, the planner does not guess") {
  for (const char* key : {"row_key: [id]", "row_key: [{salt: [id], buckets: 4}, id]", ""}) {
    const testing::Outcome outcome = splits(key, "--regions 8 -o out");
    CHECK(outcome.status == 2);
    CHECK(run("ls").out == "t.yaml\n");
  }
}

TEST_CASE_FIXTURE(Fixture, "buckets are divided by the sample, and stay boundaries") {
  write("s.csv", testing::csv("id", 20'000,
                              [](int64_t, Random& random) { return fmt::format("user{}", random.next()); }));
  const std::string text =
      "\n" + splits("row_key: [{salt: [id], buckets: 4}, id]", "--regions 12 --sample s.csv").out;
  for (const char* bucket : {"\n1\n", "\n2\n", "\n3\n"}) CHECK(has(text, bucket));
  const testing::Report report(*this, "hbplan simulate t.yaml --no-storage --regions 12 --sample - < s.csv");
  CHECK(report.number("/splits/regions") == 12);
  CHECK(report.number("/skew/total") < 1.05);
}

TEST_CASE_FIXTURE(Fixture, "a sample is cut into equal shares of bytes, not of records") {
  // More records than the planner keeps. Those of branch 31 are few and large.
  std::vector<std::pair<std::string, size_t>> records;
  write("s.csv", testing::csv("id,v", 450'000, [&](int64_t, Random& random) {
          const bool is_large = random.below(20) == 0;
          const std::string id =
              fmt::format("{}{:07}", is_large ? 31 : 40 + random.below(50), random.below(10'000'000));
          records.emplace_back(id, 20 + id.size() + 2 + (is_large ? 600 : 1));
          return id + "," + std::string(is_large ? 600 : 1, 'x');
        }));
  const std::string text =
      splits("fields: {id: string, v: string}\nrow_key: [id]", "--regions 8 --sample s.csv").out;
  const std::vector<std::string_view> boundaries = split(trim(text), '\n');
  REQUIRE(boundaries.size() == 7);
  std::vector<double> bytes(8);
  double total = 0;
  for (const auto& [id, size] : records) {
    bytes[std::upper_bound(boundaries.begin(), boundaries.end(), id) - boundaries.begin()] += size;
    total += size;
  }
  for (const double share : bytes) CHECK(share * 8 / total == doctest::Approx(1).epsilon(0.01));
}

TEST_CASE_FIXTURE(Fixture, "the count comes from volume, servers and memstores, with its arithmetic") {
  const std::string key = "row_key: [{hash: [id], length: 8}]\n";
  const auto count = [&](const std::string& yaml) {
    const std::string text = splits(yaml, "").out;
    return std::count(text.begin(), text.end(), '\n') + 1;
  };
  // A row is one cell of 20 + 8 + 1 + 2 + 1,000 bytes: 10^10 of them over 3 make 427 regions of 7.5 GiB.
  const std::string large = key + "workload: {rows: 1e10, row_bytes: 1000}\n";
  CHECK(count(large) == 427);
  CHECK(count(large + "cluster: {region_servers: 10}") == 430);
  // 40% of 8 GiB holds 25 memstores of 128 MiB.
  CHECK(count(large + "cluster: {region_servers: 10, heap: 8GB}") == 250);
  CHECK(has(splits(large + "cluster: {region_servers: 10, heap: 8GB}", "").err,
            "raise MAX_FILESIZE or add servers"));
  CHECK(count(key + "workload: {rows: 1000}") == 1);
  CHECK(count(key + "workload: {rows_per_day: 1e9, writes: upsert}") == 16);
  CHECK(count(key + "cluster: {region_servers: 5}") == 10);
  CHECK(count("row_key: [{salt: [id], buckets: 12}, id]\ncluster: {region_servers: 5}") == 12);
}

}  // namespace hbplan
