#include "advise/advice.h"

#include <doctest/doctest.h>

#include <functional>
#include <numeric>

#include "base/random.h"
#include "key/part_traits.h"
#include "plan/planner.h"
#include "replay/replay.h"
#include "spec/write_spec.h"
#include "support/sandbox.h"
#include "support/tables.h"

namespace hbplan {
namespace {

using testing::has;

// A spec and a sample of its own, a line from each call of `line`.
class Case {
 public:
  Case(const std::string& spec, std::string csv, int64_t records,
       const std::function<std::string(int64_t, Random&)>& line)
      : table_(testing::table_from(spec)) {
    Random random(1);
    for (int64_t i = 0; i < records; ++i) csv += "\n" + line(i, random);
    folder_.write("sample.csv", csv);
  }

  [[nodiscard]] Advice advice(const AdviceOptions& options = {}, size_t threads = 1) const {
    return advise(table_, *open_sample(folder_.path("sample.csv"), {.threads = threads}),
                  RuleBook::built_in(), options);
  }

  // Of the spec as it would be written.
  [[nodiscard]] Replay replay_of(const Table& advised) const {
    const Table table = testing::table_from(write_spec(advised));
    const auto sample = open_sample(folder_.path("sample.csv"), {});
    return replay(table, plan_splits(table, sample.get()), *sample, {});
  }

 private:
  Table table_;
  testing::Sandbox folder_;
};

std::string key_text(const Advice& advice) { return describe(advice.table.row_key, advice.table.fields); }
int64_t at(int64_t milliseconds) { return kPresentDayMs + milliseconds; }

TEST_CASE("a long hash narrows a read as its field would") {
  const Case clicks(R"(
fields: {user: string, ts: time}
row_key: [{hash: [user], length: 8}, ts]
queries: {of_user: {equals: [user]}}
workload: {time: ts})",
                    "user,ts", 2000,
                    [](int64_t i, Random&) { return fmt::format("u{},{}", i % 100, at(i * 1000)); });
  CHECK(clicks.advice().own->reads[0].rows == 2000 / 100);
}

TEST_CASE("a cluster that outgrew its buckets gets a key that reaches every server") {
  const Case gauges(R"(
fields: {gauge: int, ts: time, value: int}
row_key: [{salt: [gauge], buckets: 4, encoding: byte}, {field: ts, truncate: 1h, encoding: int64}, {field: gauge, encoding: int32}]
splits: {keys: ['\x01', '\x02', '\x03']}
cluster: {region_servers: 18}
queries: {history: {equals: [gauge], range: ts}}
workload: {time: ts})",
                    "gauge,ts,value", 100'000,
                    [](int64_t i, Random&) { return fmt::format("{},{},1", i % 5000, at(i * 720)); });
  const Advice advice = gauges.advice();
  CHECK(advice.regions == 36);
  CHECK(advice.own->skew >= 18.0 / 4);
  CHECK(advice.chosen().reads[0].plan.kind == ReadKind::scan);
  CHECK(gauges.replay_of(advice.table).skew.typical_window < 1.5);
}

TEST_CASE("a remainder that goes negative is replaced, and gets stay gets") {
  const Case carts(R"(
fields: {cart: string, n: int}
row_key: {separator: _, parts: [{salt: [cart], buckets: 8, algorithm: java, sign: remainder}, cart]}
splits: {keys: ['1', '2', '3', '4', '5', '6', '7']}
queries: {cart: {equals: [cart]}})",
                   "cart,n", 20'000,
                   [](int64_t, Random& random) { return fmt::format("{:016x},1", random.next()); });
  const Advice advice = carts.advice();
  CHECK(advice.own->broken_rules == std::vector<std::string>{"negative-salt"});
  CHECK(key_text(advice) == "murmur3(cart)[4], cart");
  CHECK(advice.chosen().reads[0].plan.kind == ReadKind::get);
  CHECK(carts.replay_of(advice.table).skew.total < 1.1);
}

TEST_CASE("rising ids are scattered") {
  const Case orders(R"(
fields: {id: int, n: int}
row_key: [{field: id, pad: 10}]
splits: {keys: ['0040005000', '0040010000', '0040015000']}
queries: {order: {equals: [id]}})",
                    "id,n", 20'000, [](int64_t i, Random&) { return fmt::format("{},1", 40'000'000 + i); });
  const Advice advice = orders.advice();
  CHECK(advice.own->skew == 4);
  CHECK(scatters(advice.table.row_key.parts[0]));
  CHECK(advice.chosen().reads[0].plan.kind == ReadKind::get);
  CHECK(orders.replay_of(advice.table).skew.typical_window < 1.5);
}

TEST_CASE("an enormous row is broken up by its qualifier") {
  const Case traces(R"(
fields: {trace: string, span: int, body: string}
row_key: [{hash: [trace], algorithm: md5, length: 32}]
families: {s: {qualifier: span, columns: [body]}}
splits: {algorithm: HexStringSplit, regions: 4}
queries: {trace: {equals: [trace]}})",
                    "trace,span,body", 60'000, [](int64_t i, Random&) {
                      return i % 10 == 0 ? fmt::format("batch,{},{}", i, std::string(2000, 'x'))
                                         : fmt::format("t{},{},x", i / 20, i);
                    });
  const Advice advice = traces.advice();
  CHECK(advice.own->largest_row > 6000 * 2000);
  CHECK(advice.chosen().largest_row < 2200);
  CHECK(advice.table.row_key.holds(1));
  CHECK(advice.chosen().reads[0].plan.kind == ReadKind::scan);
  CHECK(traces.replay_of(advice.table).stored->rows == 60'000);
}

TEST_CASE("a salt that the reader cannot know gives way to a hash that it can") {
  const Case visits(R"(
fields: {shop: int, day: int, visit: int}
row_key: {separator: _, parts: [{salt: [shop, day, visit], buckets: 64}, shop, day, visit]}
splits: {regions: 64}
queries: {visits: {equals: [shop]}})",
                    "shop,day,visit", 150'000, [](int64_t i, Random& random) {
                      return fmt::format("{},{},{}", random.below(5000), i / 5000, i);
                    });
  const Advice advice = visits.advice();
  CHECK(advice.own->reads[0].requests == 64);
  CHECK(key_text(advice) == "murmur3(shop)[4], shop, day, visit");
  CHECK(advice.chosen().reads[0].requests == 1);
}

Case log_lines(std::string_view writes) {
  return {fmt::format(R"(
fields: {{client: string, ts: time, request_id: int, size: int}}
row_key: {{separator: _, parts: [{{hash: [client], algorithm: md5}}, client, {{field: ts, unit: s}}]}}
splits: {{regions: 8}}
queries: {{lines: {{equals: [client], range: ts}}}}
workload: {{time: ts, writes: {}}})",
                      writes),
          "client,ts,request_id,size", 20'000, [](int64_t i, Random& random) {
            return fmt::format("c{},{},{},{}", i / 2 % 1000, at(i / 2 * 1000), i, random.next() >> 1);
          }};
}

TEST_CASE("a key that loses records gains an id, unless overwriting is meant") {
  const Case lines = log_lines("insert");
  const Advice advice = lines.advice();
  CHECK(advice.own->lost_records == 10'000);
  CHECK(key_text(advice) == "murmur3(client)[4], client, ts, request_id");
  CHECK(lines.replay_of(advice.table).stored->rows == 20'000);

  const Advice latest = log_lines("upsert").advice();
  CHECK(latest.keeps_own);
  CHECK(latest.own->lost_records == 0);
}

Case busy_devices(std::string_view queries, uint64_t percent) {
  return {fmt::format("fields: {{device: string, ts: time, site: int, v: int}}\nsplits: {{regions: "
                      "8}}\nworkload: {{time: ts}}\nqueries: {}",
                      queries),
          "device,ts,site,v", 30'000, [=](int64_t i, Random& random) {
            return fmt::format("d{},{},{},{}", random.below(100) < percent ? 0 : random.below(3000),
                               at(i * 3001), random.below(500), i % 7 - 3);
          }};
}

TEST_CASE("a busy device is spread over as few buckets as it needs, and the price is shown") {
  const Case devices = busy_devices("{latest: {equals: [device], order: {ts: desc}, limit: 10}}", 22);
  const Advice advice = devices.advice();
  CHECK_FALSE(advice.own);
  CHECK(advice.chosen().reads[0].requests == 4);
  CHECK(advice.chosen().reads[0].plan.ordering == Ordering::merge);
  CHECK(advice.candidates.at(1).reads[0].requests == 1);
  CHECK(advice.candidates.at(1).skew > 1.6);
  CHECK(devices.replay_of(advice.table).skew.typical_window < 1.5);
}

TEST_CASE("a query that the key cannot serve gets an index table") {
  const Case devices = busy_devices(
      "{a: {equals: [device], per_second: 100}, b: {equals: [site], columns: [v], per_second: 5}}", 0);
  const Advice advice = devices.advice();
  REQUIRE(advice.indexes.size() == 1);
  CHECK(advice.table.queries.size() == 1);
  const Table& index = advice.indexes[0].table;
  CHECK(plan_query(index, index.queries.at(0)).kind == ReadKind::scan);
  const Replay of_index = devices.replay_of(index), of_table = devices.replay_of(advice.table);
  CHECK(of_index.stored->rows == 30'000);
  const auto bytes = [](const Replay& run) {
    return std::accumulate(run.bytes.begin(), run.bytes.end(), 0.0);
  };
  CHECK(advice.indexes[0].bytes_ratio == doctest::Approx(bytes(of_index) / bytes(of_table)).epsilon(0.01));
  CHECK(has(join(advice.notes, " "), "not atomic"));
}

TEST_CASE("where one row takes the writes, the advice proves that no key is even") {
  const Case counters(
      "fields: {page: string, n: int}\nrow_key: [page]\nsplits: {regions: 8}\nworkload: {writes: upsert}",
      "page,n", 20'000, [](int64_t i, Random&) { return fmt::format("p{},1", i % 2 == 0 ? 0 : i); });
  CHECK(has(
      join(counters.advice().notes, " "),
      "50.0% of the writes and a row is never divided, so the server skew on 8 regions is at least 4.50"));
}

TEST_CASE("the search finds what measuring every key finds, with any number of threads") {
  for (const std::string_view queries :
       {"{a: {equals: [device], range: ts}, b: {range: ts}}",
        "{a: {equals: [device, site]}, b: {equals: [site], per_second: 9}}",
        "{a: {equals: [device], range: v, order: {v: desc}}}", "{a: {range: ts}}", "{}"}) {
    for (const uint64_t percent : {0, 20, 90}) {
      const Case devices = busy_devices(queries, percent);
      const auto keys = [](const Advice& advice) {
        std::string text;
        for (const Candidate& candidate : advice.candidates)
          text += fmt::format("{} {}\n", describe(candidate.key, advice.table.fields), candidate.skew);
        return text;
      };
      CHECK(keys(devices.advice({}, 3)) == keys(devices.advice({.exhaustive = true})));
    }
  }
}

}  // namespace
}  // namespace hbplan
