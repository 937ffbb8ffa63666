#include <doctest/doctest.h>

#include "support/replayed.h"
#include "workload/listed_keys.h"

namespace hbplan {
namespace {

using doctest::Approx;
using testing::replayed;

// Each user acts once a minute, on 50 items in turn.
std::string actions(int users, int minutes) {
  std::string csv = "user,ts,item\n";
  for (int minute = 0; minute < minutes; ++minute) {
    for (int user = 0; user < users; ++user) {
      csv += fmt::format("{:05},{},{}\n", user, 1700000000000 + minute * kMinuteMs, (user + minute) % 50);
    }
  }
  return csv;
}

const std::string kFields =
    "fields: {user: {type: string, length: 5}, ts: time, item: int}\nworkload: {time: ts}\n";

TEST_CASE("each kind of query reads the rows that its plan leads to") {
  const Replay replay = replayed(kFields + R"(
row_key: {parts: [{salt: [user], buckets: 4}, user, {field: ts, descending: true}]}
splits: {regions: 4}
queries:
  one: {equals: [user, ts]}
  all: {equals: [user]}
  latest: {equals: [user], order: {ts: desc}, limit: 5}
  oldest: {equals: [user], order: {ts: asc}, limit: 5}
  sorted: {equals: [user], order: item, limit: 5}
  filtered: {equals: [user, item]}
  by_item: {equals: [item]})",
                                 actions(40, 100));
  std::vector<std::vector<double>> figures;
  for (const QueryCost& cost : replay.forecast->reads.queries)
    figures.push_back({cost.regions, cost.in_sample.read, cost.in_sample.returned});
  CHECK(figures ==
        std::vector<std::vector<double>>{
            {1, 1, 1}, {1, 100, 100}, {1, 5, 5}, {1, 5, 5}, {1, 100, 5}, {1, 100, 2}, {4, 4000, 80}});
  // 4,000 cells of about 46 bytes, and the first block of each file.
  CHECK(replay.forecast->reads.queries.back().in_sample.blocks ==
        Approx(4 + 4000 * 45.8 / 65536).epsilon(0.01));
}

TEST_CASE("a merge reads its whole limit from each bucket") {
  const Replay replay = replayed(kFields + R"(
row_key: {parts: [{salt: [ts], buckets: 4}, user, {field: ts, descending: true}]}
splits: {regions: 4}
queries: {latest: {equals: [user], order: {ts: desc}, limit: 5}})",
                                 actions(40, 100));
  const QueryCost& latest = replay.forecast->reads.queries[0];
  CHECK(latest.in_sample.read == 4 * 5);
  CHECK(latest.in_sample.returned == 5);
}

TEST_CASE("a part of a large sample gives the costs of the whole") {
  const Replay replay = replayed(kFields + R"(
row_key: {parts: [user, ts]}
splits: none
queries: {all: {equals: [user]}, one: {equals: [user, ts]}, by_item: {equals: [item]}})",
                                 actions(2000, 100));
  const Forecast& forecast = *replay.forecast;
  CHECK(forecast.excerpt_share == 0.25);
  CHECK(forecast.reads.queries[0].in_sample.returned == Approx(100).epsilon(0.03));
  CHECK(forecast.reads.queries[1].in_sample.read == 1);
  CHECK(forecast.reads.queries[2].in_sample.per_row() == Approx(50).epsilon(0.05));
}

TEST_CASE("a limit is applied to whole groups of rows, however few of them are kept") {
  const Replay replay = replayed(kFields + R"(
row_key: {parts: [user, ts]}
splits: none
queries: {first: {equals: [user], limit: 6}})",
                                 actions(40'000, 5));
  CHECK(replay.forecast->excerpt_share < 1);
  CHECK(replay.forecast->reads.queries.at(0).in_sample.returned == 5);
}

TEST_CASE("reads of recent rows follow a rising key from region to region") {
  const Replay replay = replayed(kFields + R"(
row_key: {parts: [ts, user]}
splits: {keys: ["1700001500000", "1700003000000", "1700004500000"]}
queries: {recent: {range: ts}})",
                                 actions(40, 100));
  const ReadLoad& load = replay.forecast->reads.load.value();
  CHECK(load.total < 1.1);
  CHECK(load.typical_window == 4);
}

const char* const kTraceSpec = R"(
fields: {op: string, id: string, v: string}
row_key: {parts: [id]}
splits: {keys: [m]}
workload: {operation: op}
queries: {every: {}})";

TEST_CASE("a trace's deletes remove rows, and its reads are counted apart from its writes") {
  const Replay replay = replayed(
      kTraceSpec,
      "op,id,v\nput,a,1\nPUT,b,1\nget,a,\ndelete,a,\nput,z,1\ndelete,z,\nput,z,2\nscan,b,\nget,z,\n");
  CHECK(replay.totals.records == 9);
  CHECK(replay.skew.writes == std::vector<int64_t>{3, 3});
  CHECK(replay.stored->rows == 2);
  CHECK(replay.stored->cells == 2);
  CHECK(replay.stored->overwritten == 0);
  CHECK(replay.forecast->reads.load->by_region == std::vector<double>{2, 1});
  CHECK_THROWS_WITH(replayed(kTraceSpec, "op,id,v\nput,a,1\nupdate,a,2\n"),
                    "`op` is `update`, which is not an operation");
  CHECK_THROWS_WITH(replayed(kTraceSpec, "op,id,v\nget,a,\n"), doctest::Contains("only gets and scans"));
}

TEST_CASE("the store keeps the rows and bytes that the retention routine keeps") {
  Random random(7);
  std::string csv = "op,id,ts,a,b\n";
  for (int i = 0; i < 3000; ++i) {
    csv += fmt::format("{},{},{},{},{}\n", random.below(5) == 0 ? "delete" : "put", random.below(400),
                       1700000000000 + random.below(8), std::string(random.below(4), 'a'),
                       std::string(1 + random.below(4), 'b'));
  }
  const Replay replay = replayed(R"(
fields: {op: string, id: string, ts: time, a: string, b: string}
row_key: {parts: [id]}
families: {d: {columns: [a, b], versions: 2}}
splits: none
workload: {operation: op, time: ts}
queries: {every: {}})",
                                 csv);
  const QueryCost& every = replay.forecast->reads.queries.at(0);
  CHECK(every.in_sample.returned == replay.stored->rows);
  CHECK((every.in_sample.blocks - 1) * 65536 == Approx(replay.stored->families[0].cell_bytes));
}

TEST_CASE("a list of row keys is a sample") {
  const Table table = with_listed_keys(testing::table_from("splits: {keys: ['\\x80']}"));
  const Replay replay = replayed(table, "row_key\r\na,\"b\r\n\\xFF\\x00\r \r\n\\x7f\r\n\\x7F");
  CHECK(replay.skew.writes == std::vector<int64_t>{3, 1});
  CHECK(replay.stored->rows == 3);
}

}  // namespace
}  // namespace hbplan
