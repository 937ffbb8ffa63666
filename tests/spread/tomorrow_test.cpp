// Keys that fit the sample's splits and no later ones.
#include "review/reviewer.h"

namespace hbplan {
namespace {

using testing::has;
using testing::kStart;
using testing::Report;

struct Fixture : testing::Reviewer {
  // Ten hours of 1 January 2026, with a further column.
  [[nodiscard]] Report with(const std::function<std::string(int64_t, Random&)>& value,
                            const std::string& parts, const std::string& time = "ts") const {
    sample("user,ts,x,day", 12'000, [&](int64_t i, Random& random) {
      return fmt::format("u{},{},{},2026-01-01", random.next(), kStart + i * 3000, value(i, random));
    });
    return review(fmt::format(
        "fields: {{user: string, ts: time, x: string, day: time}}\nrow_key: {{separator: _, parts: "
        "[{}]}}\nsplits: {{regions: 32}}\nworkload: {{time: {}}}",
        parts, time));
  }
};

auto always(const std::string& text) {
  return [text](int64_t, Random&) { return text; };
}

TEST_CASE_FIXTURE(Fixture, "a date that leads the key is a fault though the sample has only one") {
  for (const char* date : {"20260101", "2026-01-01", "01/01/2026", "dt=2026/01/01", "2026-01", "1767225600",
                           "260101", "202601", "20454", "20270101", "2026-W01", "2026Q1"}) {
    CAPTURE(date);
    const Report report = with(always(date), "x, user");
    CHECK(report.text("/skew/server/cause") == "clock");
    CHECK(report.number("/skew/server/peak") == 8);
  }
  CHECK(with(always("20260101"), "{hash: [x]}, user").text("/skew/verdict") == "moving_hotspot");
  CHECK(with(always("20260101"), "{field: x, reverse: true}, user").text("/skew/verdict") ==
        "moving_hotspot");
  CHECK(has(run("hbplan splits t.yaml --sample s.csv; sed -i 's/{field: x, reverse: true}/x/' t.yaml; "
                "hbplan splits t.yaml --sample s.csv")
                .err,
            "error[rising-key]"));
  // Constants that are no date, or not today's.
  for (const char* constant : {"shop7", "20261301", "20010911"})
    CHECK(with(always(constant), "x, user").rules().empty());
}

TEST_CASE_FIXTURE(Fixture, "a date behind a salt is a fault with fewer buckets than regions") {
  const Report few = with(always("20260101"), "{salt: [user], buckets: 2}, x, user");
  CHECK(has(few.finding("moving-hotspot"), "`x` follows it and moves with time"));
  CHECK(few.number("/skew/server/total") < 1.1);
  CHECK(with(always("20260101"), "{salt: [user], buckets: 32}, x, user").rules().empty());
}

TEST_CASE_FIXTURE(Fixture, "the time behind a few equal values is to blame, and not one of them") {
  const auto level = [](int64_t, Random& random) { return fmt::format("level{}", random.below(3)); };
  CHECK(has(with(level, "x, ts, user").finding("moving-hotspot"), "because `ts` follows it"));
  const auto one_busy = [](int64_t, Random& random) {
    return fmt::format("level{}", random.below(2) * random.below(9));
  };
  CHECK(has(with(one_busy, "x, ts, user").finding("hot-value"), "`level0` of `x` takes"));
}

TEST_CASE_FIXTURE(Fixture, "a counter is a fault though it is a string, and though all times are one date") {
  const auto counter = [](int64_t i, Random&) { return fmt::format("SO{}", 700'000 + i); };
  CHECK(with(counter, "x", "day").text("/skew/server/cause") == "clock");
  CHECK(with(counter, "{field: x, reverse: true}", "day").text("/verdict") == "pass");
  const auto of_branch = [](int64_t i, Random& random) {
    return fmt::format("B{}-{}", random.below(2), 700'000 + i);
  };
  const Report branches = with(of_branch, "x");
  CHECK(branches.text("/skew/server/cause") == "clock");
  CHECK(branches.number("/skew/server/peak") > 3.9);  // Two regions take all.
  const auto of_three = [](int64_t i, Random& random) {
    return fmt::format("B{}-{}", random.below(3), 700'000 + i);
  };
  // Three regions take all, and seldom two on one of the 8 servers.
  CHECK(with(of_three, "x").number("/skew/server/peak") == doctest::Approx(3.3).epsilon(0.2));
}

TEST_CASE_FIXTURE(Fixture, "writes to recent ids are a fault, and writes to ids of any age are not") {
  // The newest id rises by 3,000 in the sample, and each write goes to one of the 5,000 before it.
  const auto recent = [](int64_t i, Random& random) {
    return std::to_string(700'000 + i / 4 - random.below(5000));
  };
  CHECK(with(recent, "x, user").text("/skew/server/cause") == "clock");
  CHECK(with(recent, "{hash: [x]}, x, user").text("/verdict") == "pass");
  const auto any_age = [](int64_t i, Random& random) {
    return std::to_string(100'000 + random.below(600'000 + i / 4));
  };
  CHECK(with(any_age, "x, user").text("/verdict") == "pass");
}

TEST_CASE_FIXTURE(Fixture, "a short job that runs through the low ids once is no trend") {
  const auto with_job = [](int64_t i, Random& random) {
    return std::to_string(1'000'000 + (i < 900 ? i * 3000 : random.below(9'000'000)));
  };
  CHECK(with(with_job, "x, user").text("/skew/server/cause") != "clock");
}

TEST_CASE_FIXTURE(Fixture, "with no clock, a date is known by its digits or by its name") {
  sample("user,at,order_month,shop", 6000, [](int64_t, Random& random) {
    return fmt::format("u{},{},3,3", random.next(), kStart + random.below(3'600'000));
  });
  const auto led_by = [&](const char* field) {
    return review(fmt::format("fields: {{user: string, at: string, order_month: string, shop: string}}\n"
                              "row_key: {{separator: _, parts: [{}, user]}}\nsplits: {{regions: 16}}",
                              field))
        .text("/verdict");
  };
  CHECK(led_by("at") == "fail");
  CHECK(led_by("order_month") == "fail");
  CHECK(led_by("shop") == "pass");
}

TEST_CASE_FIXTURE(Fixture, "splits cut from a few users do not pass for the next ones") {
  sample("user,ts", 6000,
         [](int64_t i, Random&) { return fmt::format("u{},{}", mix_bits(1 + i / 40), kStart + i * 10); });
  const std::string rest =
      ", user, ts]}\nfields: {user: string, ts: time}\nsplits: {regions: 40}\n"
      "workload: {time: ts}\ncluster: {region_servers: 40}";
  CHECK(review("row_key: {separator: _, parts: [{literal: a}" + rest).text("/verdict") != "pass");
  CHECK(review("row_key: {separator: _, parts: [{hash: [user]}" + rest).text("/verdict") == "pass");
}

}  // namespace
}  // namespace hbplan
