#include "support/report.h"
#include "support/samples.h"

namespace hbplan {
namespace {

using testing::has;
using testing::kStart;
using testing::Report;

struct Fixture : testing::Sandbox {
  // `line` gives "lead,ts".
  Report replay(int64_t records, const std::function<std::string(int64_t, Random&)>& line,
                const std::string& lead = "{hash: [lead]}", const std::string& splits = "{regions: 16}",
                const std::string& workload = "{time: ts}") {
    write("s.csv", testing::csv("lead,ts", records, line));
    write("t.yaml", fmt::format("table: t\nfields: {{lead: string, ts: time}}\nrow_key: [{}, ts]\nfamilies: "
                                "[d]\nsplits: {}\nworkload: {}",
                                lead, splits, workload));
    return {*this, "hbplan simulate t.yaml --sample s.csv --no-storage"};
  }
};

std::string verdict(const Report& report) { return report.text("/skew/verdict"); }

std::string anyone(int64_t i, Random& random) {
  return fmt::format("{},{}", random.next(), kStart + i * 100);
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "sampling noise is no hotspot") {
  for (const int64_t records : {1, 30, 300, 3000, 60'000}) {
    for (const char* splits : {"{regions: 2}", "{regions: 16}", "{regions: 500}"}) {
      INFO(records, " ", std::string(splits));
      CHECK(verdict(replay(records, anyone, "{hash: [lead]}", splits)) == "even");
    }
  }
  CHECK(replay(60'000, anyone).number("/skew/typical_window") < 1.2);
}

TEST_CASE_FIXTURE(Fixture,
                  "a burst is a hot value for as long as it lasts, if that is a tenth of the writes") {
  const auto burst = [](int64_t from, int64_t records) {
    return [=](int64_t i, Random& random) {
      return i >= from && i < from + records && i % 5 > 0 ? fmt::format("big,{}", kStart + i * 100)
                                                          : anyone(i, random);
    };
  };
  for (const int64_t from : {0, 6000, 16'400}) {
    const Report report = replay(20'000, burst(from, 3600));
    CHECK(has(report.finding("hot-value"), "`big` of `lead` takes 80.0% of the writes from 2026-01-01T00:"));
    CHECK(report.number("/skew/server/peak") == doctest::Approx(8 * 0.8 + 0.2).epsilon(0.1));
  }
  CHECK(has(replay(20'000, burst(6000, 3600)).finding("hot-value"), "T00:10Z to 2026-01-01T00:16Z"));
  CHECK(has(replay(20'000, burst(6000, 3600), "{hash: [lead]}", "{regions: 16}", "{}").finding("hot-value"),
            "from record 6,002 to 9,600"));
  CHECK(verdict(replay(20'000, burst(6000, 800))) == "even");
}

TEST_CASE_FIXTURE(Fixture, "a steady unevenness that a large sample proves is given as it is") {
  // Every other of eight regions takes half as much again as its neighbour: 15% against 12.5%.
  const auto uneven = [](int64_t i, Random& random) {
    return fmt::format("{}{},{}", 2 * random.below(4) + (random.below(5) < 3 ? 1 : 0), random.next(),
                       kStart + i * 1000);
  };
  const Report report = replay(100'000, uneven, "lead", "{keys: [1, 2, 3, 4, 5, 6, 7]}");
  CHECK(report.number("/skew/server/without_chance") == doctest::Approx(1.2).epsilon(0.015));
}

TEST_CASE_FIXTURE(Fixture, "one value that takes every write is hot") {
  CHECK(verdict(replay(5000, [](int64_t i, Random&) { return fmt::format("only,{}", kStart + i / 4); })) ==
        "hot_value");
}

TEST_CASE_FIXTURE(Fixture, "invoices and sessions are no hotspot") {
  CHECK(verdict(replay(60'000, [](int64_t i, Random&) {
          return fmt::format("invoice{},{}", i / 150, kStart + i / 150 * 60'000);
        })) == "even");
  // Sessions of about 15 actions, five at a time.
  CHECK(verdict(replay(60'000, [](int64_t i, Random& random) {
          return fmt::format("u{},{}", i / 15 + random.below(5), kStart + i * 5000);
        })) == "even");
}

TEST_CASE_FIXTURE(Fixture, "a prefix that changes every few minutes is a moving hotspot") {
  for (const int64_t gap_ms : {5, 100, 1500}) {
    const auto by_minute = [&](int64_t i, Random&) {
      return fmt::format("m{},{}", i * gap_ms / 120'000, kStart + i * gap_ms);
    };
    const Report report = replay(200'000, by_minute);
    CAPTURE(gap_ms);
    CHECK(verdict(report) == "moving_hotspot");
    CHECK(report.number("/skew/typical_window") > 8);
    CHECK(report.number("/skew/server/peak") == 8);
  }
}

TEST_CASE_FIXTURE(Fixture, "values that are busy in turn are a hotspot, though none is busy for long") {
  // Every six minutes, another of 120 items takes half of the writes: 50% + 50% / 8 on one of 8 servers.
  const Report report = replay(24'000, [](int64_t i, Random& random) {
    return fmt::format("{},{}", mix_bits(random.below(2) == 0 ? 1 + i / 200 : random.next()),
                       kStart + i * 1800);
  });
  CHECK(report.text("/verdict") == "fail");
  CHECK(report.number("/skew/server/peak") == doctest::Approx(4.5).epsilon(0.15));
}

TEST_CASE_FIXTURE(Fixture, "a few workers with long jobs do not pass for short sessions") {
  // Five at a time, each for 25 minutes and about 300 records.
  const Report report = replay(
      6000,
      [](int64_t i, Random& random) {
        const auto worker = static_cast<int64_t>(random.below(5));
        return fmt::format("{},{}", mix_bits(1 + 100 * worker + (i + 300 * worker) / 1500),
                           kStart + i * 1000);
      },
      "{hash: [lead]}", "{regions: 64}", "{time: ts, writes: upsert}");
  CHECK(has(report.finding("unproven"), "only about 5 values are busy at a time"));
}

TEST_CASE_FIXTURE(Fixture, "the causes of skew are told apart") {
  const auto one_heavy = [](int64_t i, Random& random) {
    return random.below(4) == 0 ? fmt::format("rig,{}", kStart + i * 100) : anyone(i, random);
  };
  for (const char* lead : {"{hash: [lead]}", "lead"}) {
    const Report report = replay(20'000, one_heavy, lead);
    CHECK(verdict(report) == "hot_value");
    CHECK(report.text("/skew/hot_values/0/value") == "rig");
  }
  const auto digits = [](int64_t i, Random& random) {
    return fmt::format("{},{}", 1000 + random.below(8000), kStart + i * 100);
  };
  CHECK(verdict(replay(20'000, digits, "lead", "{keys: [2, 3, 4]}")) == "hot_range");
  CHECK(verdict(replay(20'000, digits, "lead", "{keys: [2, 3, 4, 5, 6, 7, 8, 9]}")) == "idle_regions");
  const auto rising = [](int64_t i, Random&) { return fmt::format("{:08},{}", i, kStart + i * 100); };
  CHECK(verdict(replay(20'000, rising, "lead")) == "moving_hotspot");
  // All in one region, yet other splits would not help.
  CHECK(verdict(replay(20'000, rising, "lead", "{keys: [5]}")) == "moving_hotspot");
}

TEST_CASE_FIXTURE(Fixture, "windows follow the arrival time, not the file's order") {
  const auto by_station = [](int64_t i, Random&) {
    return fmt::format("{},{}", i / 5000, kStart + i % 5000 * 60'000);
  };
  CHECK(verdict(replay(20'000, by_station, "lead", "{keys: [1, 2, 3]}")) == "even");
  const auto shuffled = [](int64_t, Random& random) {
    return fmt::format("x,{}", kStart + random.below(1'000'000'000));
  };
  CHECK(verdict(replay(100'000, shuffled, "{field: ts, truncate: 1h}")) == "moving_hotspot");
}

}  // namespace hbplan
