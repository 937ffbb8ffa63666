// The table at its declared volume, against arithmetic and against replays of whole populations.
#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/units.h"
#include "estimate/distinct.h"
#include "review/reviewer.h"

namespace hbplan {
namespace {

using doctest::Approx;
using testing::has;
using testing::kStart;
using testing::Report;
using testing::Reviewer;

// Of 0 to about a million, with a chance that falls as the rank rises.
uint64_t long_tail(Random& random) { return static_cast<uint64_t>(std::pow(1e6, random.unit())); }

TEST_CASE("distinct values are foreseen for a fixed set, a long tail and ever new ones") {
  const std::vector<std::function<uint64_t(size_t, Random&)>> kinds{
      [](size_t, Random& random) { return random.below(50'000); },
      [](size_t, Random& random) { return long_tail(random); }, [](size_t i, Random&) { return i / 7; }};
  for (const auto& kind : kinds) {
    Random random(3);
    std::vector<uint64_t> all;
    for (size_t i = 0; i < 200'000; ++i) all.push_back(mix_bits(kind(i, random)));
    const DistinctValues first({all.data(), 10'000});
    std::ranges::sort(all);
    const auto truth = static_cast<double>(std::unique(all.begin(), all.end()) - all.begin());
    CHECK(first.count_at(20) == Approx(truth).epsilon(0.25));
    CHECK(first.count_at(20, Outlook::least) <= 1.01 * truth);
    CHECK(first.count_at(20, Outlook::most) >= 0.99 * truth);
  }
}

TEST_CASE_FIXTURE(Reviewer, "there is one size and one count of regions, however the sample is cut") {
  sample("user,ts,page", 8000, [](int64_t i, Random& random) {
    return fmt::format("u{},{},/shop/item/{}", random.below(3000), kStart + i * 100, random.below(50));
  });
  const std::string spec =
      "fields: {user: string, ts: time, page: string}\nrow_key: [{hash: [user]}, user, ts]\n"
      "workload: {time: ts, rows_per_day: 1e8}\n";
  const Report planned = review(spec);
  const double bytes = planned.number("/disk/bytes");
  CHECK(review(spec, "--sample s.csv --regions 8").number("/disk/bytes") == bytes);
  CHECK(review(spec, "--sample s.csv --regions 600").number("/disk/bytes") == bytes);
  CHECK(has(planned.text("/splits/arithmetic/1"), "= " + format_bytes(bytes)));
  const double regions = planned.number("/splits/regions");
  CHECK(regions == std::ceil(bytes / (7.5 * kGiB)));
  CHECK(Report(*this, "hbplan advise t.yaml --sample s.csv").number("/regions") == regions);
  CHECK(std::stod(run("hbplan splits t.yaml --sample s.csv | wc -l").out) == regions - 1);
  CHECK(review(spec + "options: {configuration: {hbase.hregion.max.filesize: '42949672960'}}")
            .number("/splits/regions") == std::ceil(bytes / (30.0 * kGiB)));
}

TEST_CASE_FIXTURE(Reviewer, "updates, versions, `distinct` and the TTL bound the rows and bytes") {
  sample("page,ts,hits", 6000, [](int64_t i, Random& random) {
    return fmt::format("p{:03},{},7", random.below(200), kStart + i * 10);
  });
  const auto with = [&](const char* facts, const char* key, const char* family) {
    return review(fmt::format(
        "fields: {{page: {{type: string{}}}, ts: time, hits: int}}\nrow_key: [{{hash: [page]}}, page{}]\n"
        "families: {{c: {{columns: [hits]{}}}}}\nworkload: {{time: ts, writes: upsert, rows_per_day: 1e7}}",
        facts, key, family));
  };
  constexpr double kCell = 20 + 8 + 1 + 4 + 1;
  CHECK(with("", "", "").number("/estimate/cell_bytes") == 200 * kCell);
  CHECK(with("", "", ", versions: 50").number("/estimate/cell_bytes") == Approx(50 * 200 * kCell));
  const Report endless = with("", "", ", versions: 2000000000, ttl: 30d");
  CHECK(endless.number("/estimate/cell_bytes") == Approx(30 * 1e7 * kCell));
  CHECK(endless.number("/estimate/rows") == 200);
  const char* const daily = ", {field: ts, format: yyyyMMdd}";
  CHECK(with("", daily, "").number("/estimate/rows") == 365 * 200);
  CHECK(with(", distinct: 5000", daily, ", ttl: 10d").number("/estimate/rows") == 10 * 5000);
}

TEST_CASE_FIXTURE(Reviewer, "the largest row and a query's rows are foreseen from a part of the writes") {
  const auto line = [](int64_t i, Random& random) {
    return fmt::format("s{},{},{}", long_tail(random), kStart + i * 864, i);
  };
  const auto spec = [](const char* rest) {
    return fmt::format(
        "fields: {{star: string, ts: time, fan: int}}\nsplits: none\n{}\n"
        "workload: {{time: ts, rows_per_day: 100000, days: 1}}",
        rest);
  };
  const std::string wide = spec("row_key: [star]\nfamilies: {f: {qualifier: fan, columns: [ts]}}");
  const std::string tall =
      spec("row_key: {separator: _, parts: [star, ts]}\nqueries: {fans: {equals: [star]}}");
  sample("star,ts,fan", 100'000, line);
  const double largest = review(wide).number("/storage/largest_rows/0/bytes");
  const double read = review(tall).number("/queries/0/measured/rows_read");
  for (const char* part : {"head -5000 all.csv", "awk 'NR % 100 == 1' all.csv"}) {
    CAPTURE(part);
    REQUIRE(run(fmt::format("cp -n s.csv all.csv; {} > s.csv", part)).status == 0);
    CHECK(review(wide).number("/estimate/largest_row/bytes") == Approx(largest).epsilon(0.35));
    CHECK(review(tall).number("/queries/0/at_volume/rows_read") == Approx(read).epsilon(0.4));
  }
  const Report grown = review(replace_all(wide, "100000, days: 1", "5e6"));
  CHECK(has(grown.finding("large-row"), "row `s1` will grow to about"));
  CHECK(review(replace_all(tall, "100000, days: 1", "5e6")).finds("growing-read"));
}

TEST_CASE_FIXTURE(Reviewer, "rows that are updated for a while and then never again keep coming") {
  // Each order has four updates, over about a quarter of the sample.
  sample("order,ts,state", 20'000, [](int64_t i, Random&) {
    return fmt::format("o{},{},{}", 10'000 + i / 4 - i % 4 * 400, kStart + i * 100, i % 4);
  });
  const Report report = review(
      "fields: {order: string, ts: time, state: int}\nrow_key: [{hash: [order]}, order]\n"
      "workload: {time: ts, writes: upsert, rows_per_day: 864000, days: 100}");
  CHECK(report.number("/estimate/rows") == Approx(864'000 * 100 / 4.0).epsilon(0.15));
}

TEST_CASE_FIXTURE(Reviewer, "the user who repeats most by chance is not taken for a busy one") {
  sample("user,ts", 20'000, [](int64_t i, Random& random) {
    return fmt::format("u{},{}", random.below(40'000), kStart + i * 1000);
  });
  const Report report = review(
      "fields: {user: string, ts: time}\nrow_key: [{hash: [user]}, user]\n"
      "families: {f: {qualifier: ts, columns: [user]}}\nworkload: {time: ts, rows_per_day: 86400, days: "
      "365}");
  // The mean row has 788 cells, and the largest of 40,000 about four standard deviations more.
  constexpr double kLargest = 788 + 4 * 28;
  CHECK(report.number("/estimate/largest_row/cells") > kLargest / 2);
  CHECK(report.number("/estimate/largest_row/cells") < kLargest * 2);
}

TEST_CASE_FIXTURE(Reviewer, "the largest of rising orders is found from one record in 100") {
  // Of 200,000 lines in a day, 1,000 are one order, and the others have 20 each.
  sample("order,line,ts", 2000, [](int64_t i, Random&) {
    const bool is_large = i >= 1000 && i < 1010;
    return fmt::format("{},{},{}", 500'000 + 5 * (is_large ? 1000 : i), i, kStart + i * 43'200);
  });
  const Report report = review(
      "fields: {order: int, line: int, ts: time}\nrow_key: [{hash: [order]}, order]\n"
      "families: {f: {qualifier: line, columns: [ts]}}\nworkload: {time: ts, rows_per_day: 200000}");
  CHECK(report.number("/estimate/largest_row/cells") == Approx(1000).epsilon(0.15));
}

TEST_CASE_FIXTURE(Reviewer, "the row of one order does not grow with the volume") {
  sample("order,line,ts", 6000, [](int64_t i, Random&) {
    return fmt::format("o{},{},{}", i / 20, i % 20, kStart + i / 20 * 60'000);
  });
  const Report report = review(
      "fields: {order: string, line: int, ts: time}\nrow_key: [{hash: [order]}, order]\n"
      "families: {f: {qualifier: line, columns: [ts], compression: LZ4}}\nworkload: {time: ts, rows_per_day: "
      "1e9}");
  CHECK(report.number("/estimate/largest_row/cells") == 20);
  CHECK(report.number("/estimate/rows") == Approx(365e9 / 20).epsilon(0.01));
}

}  // namespace
}  // namespace hbplan
