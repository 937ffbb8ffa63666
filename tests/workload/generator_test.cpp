#include "workload/generator.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "spec/read_spec.h"
#include "spec/write_spec.h"
#include "support/tables.h"

namespace hbplan {
namespace {

using doctest::Approx;
using testing::table_from;

std::vector<std::string> column(const std::string& yaml, size_t place = 0) {
  const std::string text = generate_sample(table_from(yaml), 1);
  std::vector<std::string> values;
  for (const std::string_view line : split(trim(text), '\n')) values.emplace_back(split(line, ',').at(place));
  values.erase(values.begin());
  return values;
}

std::vector<double> shares(const std::vector<std::string>& values) {
  std::map<std::string, double> counts;
  for (const std::string& value : values) counts[value] += 1.0 / values.size();
  std::vector<double> sorted;
  for (const auto& [value, share] : counts) sorted.push_back(share);
  std::ranges::sort(sorted, std::greater());
  return sorted;
}

std::string with(const std::string& field, const std::string& distribution) {
  return "fields: {a: " + field + "}\nworkload: {generate: {records: 20000, fields: {a: " + distribution +
         "}}}";
}

TEST_CASE("each distribution has its shape") {
  const std::string hundred = "{type: int, min: 1, max: 100}";
  const auto uniform = shares(column(with(hundred, "uniform")));
  CHECK(uniform.size() == 100);
  CHECK(uniform.front() < 0.013);

  double harmonic = 0;
  for (int rank = 1; rank <= 100; ++rank) harmonic += 1.0 / rank;
  const auto zipfian = shares(column(with(hundred, "{distribution: zipfian, exponent: 1}")));
  CHECK(zipfian[0] * harmonic == Approx(1).epsilon(0.03));
  CHECK(zipfian[1] * harmonic * 2 == Approx(1).epsilon(0.03));

  const auto hot =
      shares(column(with(hundred, "{distribution: hotspot, hot_values: 0.02, hot_records: 0.9}")));
  CHECK(hot[0] + hot[1] == Approx(0.9).epsilon(0.01));

  const auto sequential =
      column(with("{type: string, prefix: id, length: 8, alphabet: digits}", "sequential"));
  CHECK(sequential.at(12345) == "id012345");

  const auto latest = column(with("int", "latest"));
  size_t recent = 0;
  for (size_t i = 10'000; i < latest.size(); ++i) recent += i + 1 - std::stoul(latest[i]) < 200 ? 1 : 0;
  CHECK(recent > 5000);
}

TEST_CASE("values keep to the spec and fit the key") {
  const std::string spec = R"(
fields:
  n: int
  s: {type: string, min_length: 3, max_length: 9, alphabet: hex}
  body: string
row_key: {parts: [{field: n, pad: 4}, s]}
workload: {row_bytes: 500, generate: {records: 2000}})";
  CHECK(std::ranges::all_of(column(spec, 0), [](const std::string& n) { return n.size() <= 4; }));
  std::set<size_t> lengths;
  for (const std::string& text : column(spec, 1))
    lengths.insert(text.find_first_not_of("0123456789abcdef") + 1 + text.size());
  CHECK(lengths == std::set<size_t>{3, 4, 5, 6, 7, 8, 9});
  CHECK(column(spec, 2).at(0).size() == 500);
}

const char* const kSale = R"(
fields: {ts: {type: time, format: epoch_ms}, item: {type: string, distinct: 1000}}
workload:
  time: ts
  batch: 50
  backfill: {rows: 1e9, files: 20}
  generate:
    records: 33000
    fields: {item: {distribution: hotspot, hot_values: 0.5, hot_records: 0.5}}
    burst: {at: 12h, lasts: 1h, times: 10, field: item})";

TEST_CASE("a burst multiplies the rate, and its extra records share one value") {
  const auto times = column(kSale);
  CHECK(std::ranges::is_sorted(times));
  std::map<int64_t, int> by_hour;
  for (const std::string& time : times) ++by_hour[std::stoll(time) % kDayMs / kHourMs];
  CHECK(by_hour[11] == Approx(1000).epsilon(0.01));
  CHECK(by_hour[12] == Approx(10'000).epsilon(0.01));
  CHECK(by_hour[23] == Approx(1000).epsilon(0.01));
  CHECK(shares(column(kSale, 1)).front() * 33'000 == Approx(9000).epsilon(0.02));
}

TEST_CASE("the seed decides the sample, which survives writing the spec out") {
  const Table table = table_from(kSale);
  const Table again = read_specs(make_source("again.yaml", write_spec(table))).at(0).table;
  CHECK(generate_sample(table, 1) == generate_sample(again, 1));
  CHECK(generate_sample(table, 1) != generate_sample(table, 2));
  CHECK(again.workload.backfill.value().files == 20);
  CHECK(again.workload.batch == 50);
}

}  // namespace
}  // namespace hbplan
