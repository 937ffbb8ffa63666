#include <fmt/core.h>

#include <functional>

#include "support/paths.h"
#include "support/report.h"

namespace hbplan::testing {
namespace {

std::string lines(std::string header, int count, const std::function<std::string(int)>& line) {
  for (int i = 0; i < count; ++i) header += line(i) + "\n";
  return header;
}

// The spec that `init` writes, once `review` has read the whole sample with it.
Outcome infer(const std::string& sample) {
  const Sandbox box;
  box.write("s.csv", sample);
  Outcome made = box.run("hbplan init --sample s.csv | tee s.yaml");
  REQUIRE_MESSAGE(has(made.out, "table: s\n"), made.err);
  const Outcome read = box.run(
      "sed -i -E '/^# (row_key|  sep|  parts)/s/^# //' s.yaml && hbplan review s.yaml --no-storage --fail-on "
      "never");
  CHECK_MESSAGE(has(read.out, "\nWrites"), read.err);
  return made;
}

TEST_CASE("each starter has no finding, but that a review needs a sample") {
  const Sandbox box;
  for (const char* starter : {"events", "time-series", "entity", "index"}) {
    CAPTURE(starter);
    REQUIRE(box.run(fmt::format("hbplan init {} > s.yaml", starter)).status == 0);
    CHECK(Report(box, "hbplan lint s.yaml").rules() == "");
    const std::string found = Report(box, "hbplan review s.yaml").rules();
    CHECK((found.empty() || found == "unproven"));
  }
}

TEST_CASE("init replaces a file only when asked, and never the sample") {
  const Sandbox box;
  box.write("s.yaml", "mine");
  CHECK(has(box.run("hbplan init -o s.yaml").err, "--force"));
  CHECK(box.run("hbplan init --sample s.yaml -o ./s.yaml --force").status == 2);
  CHECK(box.read("s.yaml") == "mine");
  CHECK(box.run("hbplan init -o s.yaml --force").status == 0);
  CHECK(has(box.read("s.yaml"), "row_key:"));
}

TEST_CASE("init infers types, and the last record counts as much as the first") {
  const std::string spec =
      infer(lines("user_id,order_id,branch,shop_id,size,price,degrees,card,ts\n", 9000, [](int i) {
        const bool last = i == 8999;
        return fmt::format("{},{},{},{},{},{},{}.0,9{:022},{}", i * 7919 % 500, 1000 + i, last ? "007" : "12",
                           last ? "" : "5", last ? "NA" : "3", last ? "1.5" : "2", i % 9, i * 31 % 97,
                           1'700'000'000 + i);
      })).out;
  for (const char* line :
       {"user_id: {type: int, min: 0} ", "order_id: {type: int, min: 0, increasing: true}",
        "branch: {type: string", "shop_id: {type: string", "size: {type: int", "price: float",
        "degrees: float", "card: {type: string, length: 23, alphabet: digits}",
        "ts: {type: time, format: epoch_s}", "\n  time: ts "})
    CHECK(has(spec, line));
}

TEST_CASE("init infers time formats") {
  for (const auto& [value, type] :
       std::vector<std::pair<std::string, std::string>>{{"1700000000123", "epoch_ms"},
                                                        {"1700000000123456", "epoch_us"},
                                                        {"1700000000.5", "epoch_s"},
                                                        {"20240131", "yyyyMMdd}"},
                                                        {"20240131235959", "yyyyMMddHHmmss"},
                                                        {"2024-01-31 10:00:00", "iso8601"},
                                                        {"31/01/2024 10:00", "dd/MM/yyyy HH:mm"},
                                                        {"1/31/2024 9:05 PM", "MM/dd/yyyy hh:mm a"},
                                                        {"31.01.2024", "dd.MM.yyyy"}}) {
    const std::string spec = infer("who,time\nann," + value + "\n").out;
    CHECK(has(spec, "time: {type: time, format: "));
    CHECK(has(spec, type));
  }
  CHECK(has(infer("who,order_id\nann,1700000000123\n").out, "order_id: {type: int"));
}

TEST_CASE("init names a day and a month that could be either way round") {
  const Outcome made = infer("who,day\nann,01/02/2024\nbob,03/04/2024\n");
  CHECK(has(made.out, "day: string"));
  CHECK(has(made.err, "dd/MM/yyyy"));
  CHECK(has(made.err, "MM/dd/yyyy"));
  CHECK(has(infer("who,day\nann,01/02/2024\nbob,03/14/2024\n").out, "MM/dd/yyyy"));
}

TEST_CASE("init names the value that makes a column of numbers a string") {
  const std::string sample = lines("who,size\n", 20, [](int i) { return fmt::format("u{0},{0}", i); });
  CHECK(has(infer(sample + "ann,#REF!\n").out, "a string, since one value is #REF!"));
}

TEST_CASE("the arrival time is the one that the file follows") {
  const std::string spec =
      infer(lines("who,joined,seen\n", 200, [](int i) {
        return fmt::format("u{},{},{}", i % 7, 1'500'000'000'000 + i * 7919 % 200, 1'700'000'000'000 + i / 2);
      })).out;
  CHECK(has(spec, "\n  time: seen "));
  CHECK(has(spec, "joined: {type: time, format: epoch_ms, increasing: false}"));
}

TEST_CASE("init finds the columns of untidy samples") {
  CHECK(has(infer("Export of May\n\nwho;size\nann;1,5\nbob;2,5\n").out, "size: float"));
  CHECK(has(infer("ann,5\nbob,6\n").out, "sample_columns: [column_1, column_2]"));
  CHECK(has(infer(",who,size\n0,ann,5\n1,bob,6\n").err, "leaves out 1 column"));
  CHECK(has(infer("{\"who\": \"ann\"}\n{\"who\": \"bob\", \"late\": 5}\n").out, "late: {type: int"));
  CHECK(has(infer("\"a: #b\",{{c}}\n\"x\ntable: y\",z\n").out, "x\\x0Atable: y"));
}

TEST_CASE("three commands lead from a sample to a design that passes") {
  const Sandbox box;
  const Outcome outcome =
      box.run(fmt::format("mkdir specs && cp '{}' s.csv && hbplan init --sample s.csv -o specs/s.yaml && sed "
                          "-i 's/# latest/latest/' specs/s.yaml && "
                          "hbplan advise specs/s.yaml -o best.yaml > advice.txt && hbplan review best.yaml",
                          source_path("examples/action_log/sample.csv")));
  CHECK_MESSAGE(has(outcome.out, "s: PASS"), outcome.err);
}

TEST_CASE("init finds the arrival time of the public data") {
  for (const auto& [file, time] : {std::pair{"online-retail.csv.gz", "InvoiceDate"},
                                   {"grocery-baskets.tsv.gz", "ts_ms"},
                                   {"houston-flights.jsonl.gz", "date"},
                                   {"airport-weather.csv.gz", "time_hour"}}) {
    const std::string path = public_data(file);
    if (!path.empty())
      CHECK(
          has(Sandbox().run("hbplan init --sample '" + path + "'").out, fmt::format("\n  time: {} ", time)));
  }
}

}  // namespace
}  // namespace hbplan::testing
