// Real workloads, against counts that Python makes with its own CSV reader, dates and MD5.
#include <fmt/core.h>

#include "support/paths.h"
#include "support/report.h"

namespace hbplan {
namespace {

using testing::has;
using testing::Report;

struct Fixture : testing::Sandbox {
  bool use(const std::string& name) { return !(path_ = testing::public_data(name)).empty(); }

  // `python_key` is the same key as an expression of the record `r`.
  Report review(const std::string& yaml, const std::string& python_key) {
    write("t.yaml", "table: t\nfamilies: {d: {compression: SNAPPY}}\nsplits: {regions: 16}\n" + yaml);
    Report report(*this, "hbplan review t.yaml --sample " + path_);
    write("report.json", report.outcome.out);
    write("key", python_key);
    const testing::Outcome model =
        run("python3 " + testing::source_path("tests/replay/count_regions.py") + " report.json key " + path_);
    INFO(model.err);
    CHECK(model.out == report.each("/regions", "writes") + "\n" + report.each("/regions", "rows") + "\n");
    return report;
  }

 private:
  std::string path_;
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "grocery baskets") {
  if (!use("grocery-baskets.tsv.gz")) return;
  const std::string fields =
      "fields: {household_id: int, basket_id: int, product_id: int, sales_value: float, ts_ms: "
      "time}\nworkload: {time: ts_ms}\n";
  const Report time_first = review(fields + "row_key: [ts_ms, basket_id, product_id]",
                                   "whole(r['ts_ms']) + whole(r['basket_id']) + r['product_id']");
  CHECK(time_first.text("/skew/verdict") == "moving_hotspot");
  CHECK(time_first.number("/skew/total") < 1.05);

  const Report hashed =
      review(fields +
                 "row_key: {separator: _, parts: [{hash: [household_id], algorithm: md5}, household_id, "
                 "basket_id, product_id]}",
             "'_'.join([md5(r['household_id']), r['household_id'], whole(r['basket_id']), r['product_id']])");
  CHECK(hashed.outcome.status == 0);
  CHECK(hashed.number("/skew/typical_window") < 1.5);

  const Report colliding = review(fields + "row_key: {separator: _, parts: [household_id, ts_ms]}",
                                  "r['household_id'] + '_' + whole(r['ts_ms'])");
  CHECK(has(colliding.finding("lost-records"), "keeps only 47,238 of 75,000 records"));
}

TEST_CASE("the textbook key on the grocery baskets is sound at any number of regions") {
  const std::string sample = testing::public_data("grocery-baskets.tsv.gz");
  if (sample.empty()) return;
  struct Cluster {
    int servers, regions;
    double skew;  // From a separate calculation.
  };
  const testing::Sandbox box;
  for (const Cluster& cluster : {Cluster{8, 16, 1.10}, {8, 200, 1.11}, {20, 40, 1.19}, {20, 500, 1.26}}) {
    box.write(
        "t.yaml",
        fmt::format(
            "table: t\nfields: {{household_id: int, ts_ms: time}}\nfamilies: {{d: {{compression: LZ4}}}}\n"
            "row_key: [{{hash: [household_id], algorithm: md5}}, household_id]\nsplits: {{regions: {}}}\n"
            "workload: {{time: ts_ms, writes: upsert}}\ncluster: {{region_servers: {}}}",
            cluster.regions, cluster.servers));
    const Report report(box, "hbplan review t.yaml --no-storage --sample " + sample);
    CHECK(report.rules().empty());
    CHECK(report.number("/skew/server/total") == doctest::Approx(cluster.skew).epsilon(0.01));
  }
}

TEST_CASE_FIXTURE(Fixture, "online retail") {
  if (!use("online-retail.csv.gz")) return;
  const std::string fields =
      "fields: {InvoiceNo: string, StockCode: string, Description: string, InvoiceDate: time, CustomerID: "
      "string}\nworkload: {time: InvoiceDate}\n";
  const Report by_customer = review(
      fields +
          "row_key: [{hash: [CustomerID], algorithm: md5}, CustomerID, {field: InvoiceDate, descending: "
          "true}, StockCode]",
      "md5(r['CustomerID']) + r['CustomerID'] + str(9999999999999 - ms(r['InvoiceDate'])) + r['StockCode']");
  CHECK(has(by_customer.finding("hot-value"), "the empty value of `CustomerID` takes 31.0% of all writes"));

  const Report by_invoice =
      review(fields + "row_key: [{hash: [InvoiceNo], algorithm: md5}, InvoiceNo, StockCode]",
             "md5(r['InvoiceNo']) + r['InvoiceNo'] + r['StockCode']");
  CHECK(by_invoice.text("/skew/verdict") == "even");
  CHECK(by_invoice.number("/storage/rows") == 147'282);
}

TEST_CASE_FIXTURE(Fixture, "Houston flights") {
  if (!use("houston-flights.jsonl.gz")) return;
  const std::string fields =
      "fields: {date: time, carrier: string, flight: int, tail: string, dep_delay: int}\nworkload: {time: "
      "date}\n";
  const Report by_carrier = review(fields + "row_key: [carrier, date, {field: flight, pad: 4}]",
                                   "r['carrier'] + str(ms(r['date'])) + '%04d' % r['flight']");
  CHECK(has(by_carrier.finding("moving-hotspot"),
            "each value of `carrier` is written at one place, because `date`"));
  const Report by_day = review(fields + "row_key: [{hash: [date], algorithm: md5}, carrier, flight]",
                               "md5(str(ms(r['date']))) + r['carrier'] + str(r['flight'])");
  CHECK(by_day.text("/skew/verdict") == "moving_hotspot");
}

TEST_CASE_FIXTURE(Fixture, "airport weather") {
  if (!use("airport-weather.csv.gz")) return;
  const Report report = review(
      "fields: {origin: string, time_hour: time, temp: float, wind_dir: int}\nworkload: {time: time_hour}\n"
      "row_key: [{hash: [origin], algorithm: md5}, origin, time_hour]",
      "md5(r['origin']) + r['origin'] + str(ms(r['time_hour']))");
  CHECK(report.text("/skew/verdict") == "hot_value");
}

}  // namespace hbplan
