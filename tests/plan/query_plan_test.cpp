#include "plan/query_plan.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "base/random.h"
#include "base/units.h"
#include "key/part_traits.h"
#include "support/tables.h"

namespace hbplan {
namespace {

Table table_with(std::string_view key, std::string_view query) {
  return testing::table_from(
      fmt::format("fields: {{user: string, n: {{type: int, min: -50}}, id: int, ts: time}}\nrow_key: "
                  "{}\nqueries: {{q: {}}}\n",
                  key, query));
}

QueryPlan plan_of(std::string_view key, std::string_view query) {
  const Table table = table_with(key, query);
  return plan_query(table, table.queries[0]);
}

TEST_CASE("a plan counts its gets and scans") {
  const auto reads = [](std::string_view key, std::string_view query) {
    return describe(plan_of(key, query));
  };
  CHECK(reads("[{hash: [id]}, id]", "{equals: [id]}") == "one get");
  CHECK(reads("[{salt: [], algorithm: random, buckets: 4}, id]", "{equals: [id]}") == "4 gets");
  CHECK(reads("[{salt: [user], buckets: 64}, user, ts]", "{equals: [user]}") == "one scan");
  CHECK(reads("[{salt: [user, id], buckets: 64}, user, id]", "{equals: [user]}") == "64 scans");
  CHECK(reads("[{salt: [user], buckets: 64}, user, ts]", "{range: ts}") == "a full scan");
  CHECK(reads("[{salt: [id], buckets: 8, algorithm: java, sign: remainder}, ts, id]", "{range: ts}") ==
        "15 scans");
  CHECK(reads("[{hash: [id], length: 1}, ts, id]", "{range: ts}") == "16 scans");
  CHECK(reads("[{hash: [id], length: 4}, ts, id]", "{range: ts}") == "a full scan");
  CHECK(reads("[{literal: a}, id]", "{range: id}") == "a full scan");
  CHECK(reads("[{salt: [id], buckets: 8}, ts, id]", "{order: {ts: desc}, limit: 5}") == "8 scans");
  CHECK(plan_of("[{field: ts, truncate: 1h}, user, ts]", "{equals: [user], range: ts}").period_ms == kHourMs);
}

TEST_CASE("a plan says how rows come to be in order") {
  const std::string_view latest = "{equals: [user], order: {ts: desc}}";
  CHECK(plan_of("[user, {field: ts, descending: true}]", latest).ordering == Ordering::free);
  CHECK(plan_of("[user, ts]", latest).ordering == Ordering::reverse_scan);
  CHECK(plan_of("[{salt: [ts], buckets: 4}, user, ts]", latest).ordering == Ordering::merge);
  CHECK(plan_of("[user, id, ts]", latest).unordered_part == 1);
  CHECK(plan_of("[user, {field: ts, truncate: 1d}, id]", latest).unordered_part == 2);
  CHECK(plan_of("{separator: _, parts: [user, id]}", "{order: {user: asc}}").ordering == Ordering::sort);
  CHECK(plan_of(R"({separator: '\x00', parts: [user, id]})", "{order: {user: asc}}").ordering ==
        Ordering::free);
}

TEST_CASE("a plan shows its bounds, and a prefix that neighbours share") {
  const QueryPlan plan =
      plan_of("{separator: _, parts: [id, {field: ts, descending: true}]}", "{equals: [id], range: ts}");
  CHECK(plan.start == "{id}_{ts desc: to - 1}");
  CHECK(plan.stop == "after {id}_{ts desc: from}");
  CHECK(plan.is_exact());
  CHECK_FALSE(plan_of("[id, ts]", "{equals: [id]}").overlap.value().terminated);
  CHECK(plan_of("{separator: _, parts: [user, ts]}", "{equals: [user]}").overlap.value().terminated);
}

TEST_CASE("key ranges hold every matching row once, and no other if the plan is exact") {
  const std::vector<std::string> users{"", "a", "a1", "a_", "a_b", "a~", "ab", "b", "中"};
  Random random(1);
  const auto record = [&] {
    return std::vector{
        users[random.below(users.size())], std::to_string(static_cast<int>(random.below(100)) - 50),
        std::to_string(random.below(120)), std::to_string(kPresentDayMs + random.below(200) * 1'800'500)};
  };
  const std::vector<std::string_view> parts{"user",
                                            "id",
                                            "n",
                                            "ts",
                                            "{field: id, pad: 3}",
                                            "{field: n, pad: 3}",
                                            "{field: n, encoding: int64}",
                                            "{field: n, encoding: ordered_int64}",
                                            "{field: n, encoding: int64, descending: true}",
                                            "{field: id, encoding: int32}",
                                            "{field: ts, descending: true}",
                                            "{field: ts, truncate: 1h}",
                                            "{field: ts, format: yyyyMMdd}",
                                            "{field: ts, format: ddMMyyyy}",
                                            "{field: ts, unit: s}",
                                            "{field: user, reverse: true}",
                                            "{hash: [user], length: 1}",
                                            "{salt: [id], buckets: 12, pad: 0}",
                                            "{salt: [ts], buckets: 12, algorithm: java, sign: remainder}",
                                            "{literal: '#'}"};
  const std::vector<std::string_view> queries{"{equals: [user]}",
                                              "{equals: [user], range: ts}",
                                              "{range: user}",
                                              "{equals: [id], range: n}",
                                              "{range: id}",
                                              "{range: ts}",
                                              "{equals: [ts], range: user}",
                                              "{equals: [id, user]}"};
  size_t matches = 0, exact_plans = 0;
  for (int round = 0; round < 1500; ++round) {
    const auto any = [&](const auto& list) { return list[random.below(list.size())]; };
    const std::string key =
        fmt::format("{{separator: '{}', parts: [{}, {}, {}, id]}}", any(std::vector{"", "_", "\\x00"}),
                    any(parts), any(parts), any(parts));
    const std::string_view query_text = any(queries);
    const Table table = table_with(key, query_text);
    const Query& query = table.queries[0];
    const QueryPlan plan = plan_query(table, query);
    exact_plans += plan.is_exact() ? 1 : 0;
    const std::vector<std::string> given = record();
    QueryArguments arguments;
    for (const FieldId field : query.equals) arguments.equals.push_back(given[field]);
    if (query.range) arguments.from = record()[*query.range], arguments.to = record()[*query.range];
    const std::vector<KeyRange> ranges = key_ranges(table.row_key, table.fields, query, plan, arguments);

    for (int i = 0; i < 40; ++i) {
      std::vector<std::string> row = record();
      for (const FieldId field : query.equals) row[field] = i % 2 == 0 ? given[field] : row[field];
      bool wanted =
          std::ranges::all_of(query.equals, [&](FieldId field) { return row[field] == given[field]; });
      if (query.range) {
        const auto below = [&](const std::string& bound) {
          return query.range == 0 ? row[0] < bound : std::stoll(row[*query.range]) < std::stoll(bound);
        };
        wanted = wanted && !below(arguments.from) && below(arguments.to);
      }
      const Bytes row_key = testing::key_of(table, row);
      const auto found = std::ranges::count_if(ranges, [&](const KeyRange& range) {
        return range.start <= row_key && (range.stop.empty() || row_key < range.stop);
      });
      INFO(key, " ", query_text, " ", join(row, ","), " from ", arguments.from, " to ", arguments.to);
      if (wanted || (plan.is_exact() && !plan.is_get())) REQUIRE(found == (wanted ? 1 : 0));
      matches += wanted ? 1 : 0;
    }
  }
  CHECK(matches > 5000);
  CHECK(exact_plans > 50);
}

}  // namespace
}  // namespace hbplan
