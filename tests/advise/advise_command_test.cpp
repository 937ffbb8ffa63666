#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "support/paths.h"
#include "support/sandbox.h"

namespace hbplan {
namespace {

using nlohmann::json;
using testing::has;

constexpr std::string_view kEvents = R"(table: events
fields: {user: int, shop: int, ts: time}
families: {d: {compression: SNAPPY}}
splits: {regions: 4}
workload: {sample: events.csv, time: ts}
queries:
  latest: {equals: [user], order: {ts: desc}, limit: 5, per_second: 100}
)";

void write_events(const testing::Sandbox& box, std::string_view more) {
  std::string csv = "user,shop,ts\n";
  for (int64_t i = 0; i < 9000; ++i)
    csv += fmt::format("{},{},{}\n", i * 7 % 1999, i % 701, 1'700'000'000'000 + i * 5000);
  box.write("events.csv", csv);
  box.write("t.yaml", fmt::format("{}{}", kEvents, more));
}

TEST_CASE("the advised key keeps to the configured rules") {
  const testing::Sandbox box;
  std::string sample = "shop,ts\n";
  for (int64_t i = 0; i < 20'000; ++i) sample += fmt::format("a{},{}\n", i % 2, 1'767'225'600'000 + i * 1000);
  box.write("s.csv", sample);
  box.write("t.yaml",
            "table: t\nfields: {shop: string, ts: time}\nfamilies: [d]\n"
            "queries: {recent: {equals: [shop], range: ts}}\n"
            "splits: {regions: 16}\nworkload: {sample: s.csv, time: ts}\n");
  CHECK(testing::has(box.run("hbplan advise t.yaml").out, "use salt(ts) % 16"));
  box.write(".hbplan.yaml", "rules: {too-wide-fan-out: {most: 2}}\n");
  CHECK(testing::has(box.run("hbplan review t.yaml").out, "salt(shop, ts) % 2"));
  REQUIRE(box.run("hbplan advise t.yaml -o best.yaml").status == 0);
  CHECK(box.run("hbplan lint best.yaml").status == 0);
}

TEST_CASE("advise writes specs that pass review, and then has nothing to change") {
  const testing::Sandbox box;
  write_events(box, "  by shop: {equals: [shop]}\nrow_key: [ts, user]\n");
  const testing::Outcome advice = box.run("mkdir new && hbplan advise t.yaml -o new/best.yaml");
  CHECK(advice.status == 0);
  CHECK(has(advice.out, "events: use murmur3(user)[4], user, ts desc"));
  CHECK(has(advice.out, "Index table events_by_shop"));
  CHECK(has(box.read("new/best.yaml"), "sample: '../events.csv'"));
  CHECK(box.run("hbplan lint new --fail-on warning").status == 0);
  for (const std::string name : {"new/best.yaml", "new/best_by_shop.yaml"}) {
    const testing::Outcome review = box.run("hbplan review " + name);
    CHECK(review.status == 0);
    CHECK_FALSE(has(review.out, "Advice"));
  }
  const std::string commented = "# Mine.\n" + box.read("new/best.yaml");
  box.write("new/best.yaml", commented);
  CHECK(has(box.run("hbplan advise new/best.yaml -o new/best.yaml").out, "keep your key"));
  CHECK(box.read("new/best.yaml") == commented);
}

TEST_CASE("the advice names a busy value, and never fans out further than lint allows") {
  const testing::Sandbox box;
  std::string csv = "user,ts\n";
  for (int64_t i = 0; i < 20'000; ++i)
    csv += fmt::format("{},{}\n", i % 10 == 0 ? "a" : "", 1'700'000'000'000 + i * 5000);
  box.write("events.csv", csv);
  box.write("t.yaml", replace_all(replace_all(kEvents, "user: int, shop: int", "user: string"), "regions: 4",
                                  "regions: 80"));
  CHECK(has(box.run("hbplan advise t.yaml -o best.yaml").out,
            "The empty value of user has 90.0% of the records"));
  CHECK(box.run("hbplan lint best.yaml").status == 0);
}

TEST_CASE("review gives advice for a poor key and for none, also from a pipe") {
  const testing::Sandbox box;
  write_events(box, "");
  CHECK(has(box.run("hbplan review t.yaml").out, "murmur3(user)[4], user, ts desc"));
  write_events(box, "row_key: [ts, user]\n");
  const json review =
      json::parse(box.run("cat events.csv | hbplan review t.yaml --sample - --format json").out);
  CHECK(review["advice"]["keep"] == false);
  CHECK(review["advice"]["own"]["skew"] == 4.0);
  CHECK(review["advice"]["records"] == 9000);
}

TEST_CASE("advise says what it lacks") {
  const testing::Sandbox box;
  box.write("t.yaml", "table: t\nfields: {n: int, m: int}\nfamilies: {d: {}}\n");
  CHECK(has(box.run("hbplan advise t.yaml").out, "these records were made up"));
  CHECK(has(box.run("printf 'table: t\\nfamilies: {d: {}}' | hbplan advise -").err, "no fields"));
  box.write("gaps.csv", "n,m\n1,\n,2\n");
  CHECK(has(box.run("hbplan advise t.yaml --sample gaps.csv").err, "no field can be part of a row key"));
  box.write("one.csv", "n,m\n1,2\n");
  CHECK(box.run("hbplan advise t.yaml --sample one.csv").status == 0);
}

TEST_CASE("on public data a naive key gives way to one that is even and keeps every distinct record") {
  struct Data {
    std::string file, spec;
    int64_t distinct;  // As `sort -u` counts the lines.
  };
  const std::vector<Data> sets{{"online-retail.csv.gz", R"(
fields: {InvoiceNo: string, StockCode: string, Description: string, Quantity: int, InvoiceDate: time,
         UnitPrice: float, CustomerID: string, Country: string}
row_key: [InvoiceDate, CustomerID]
workload: {time: InvoiceDate}
queries:
  customer: {equals: [CustomerID], order: {InvoiceDate: desc}, limit: 50, per_second: 200}
  invoice: {equals: [InvoiceNo], per_second: 20})",
                                148'644},
                               {"grocery-baskets.tsv.gz", R"(
fields: {household_id: int, store_id: int, basket_id: string, product_id: int, quantity: int, ts_ms: time}
row_key: {separator: _, parts: [household_id, ts_ms]}
workload: {time: ts_ms}
queries:
  household: {equals: [household_id], range: ts_ms, order: {ts_ms: desc}, per_second: 200}
  store_sales: {equals: [store_id], range: ts_ms, per_second: 5})",
                                75'000},
                               {"houston-flights.jsonl.gz", R"(
fields: {date: {type: time, format: yyyy-MM-dd}, dep_time: int, carrier: string, flight: int, tail: string}
row_key: {separator: _, parts: [date, carrier, flight]}
workload: {time: date}
queries:
  flight: {equals: [carrier, flight], range: date, per_second: 200}
  carrier_days: {equals: [carrier], range: date, per_second: 5})",
                                55'508},
                               {"airport-weather.csv.gz", R"(
fields: {origin: string, time_hour: time, temp: float, humid: float, wind_dir: int}
row_key: {separator: _, parts: [origin, time_hour]}
workload: {time: time_hour}
queries:
  station: {equals: [origin], range: time_hour, per_second: 200}
  hour: {equals: [time_hour], per_second: 5})",
                                26'115}};
  for (const Data& data : sets) {
    const std::string sample = testing::public_data(data.file);
    if (sample.empty()) continue;
    INFO(data.file);
    const testing::Sandbox box;
    box.write("t.yaml", "table: t\nfamilies: {d: {compression: SNAPPY}}\nsplits: {regions: 16}" + data.spec);
    const json best = json::parse(
        box.run(fmt::format("hbplan advise t.yaml --sample '{}' --format json -o best.yaml", sample))
            .out)["candidates"][0];
    const json replay = json::parse(box.run("hbplan simulate best.yaml --format json").out);
    CHECK(best["queries"][0]["kind"] != "full_scan");
    CHECK(replay["storage"]["rows"] == data.distinct);
    CHECK(replay["skew"]["verdict"] == "even");
    CHECK(replay["skew"]["server"]["without_chance"].get<double>() ==
          doctest::Approx(best["skew"].get<double>()).epsilon(0.05));
    CHECK(box.run("hbplan lint best*.yaml").status == 0);
  }
}

}  // namespace
}  // namespace hbplan
