#include "key/key_space.h"

#include <algorithm>

#include "base/random.h"
#include "support/sandbox.h"
#include "support/tables.h"

namespace hbplan {

using testing::key_of;
using testing::table_from;

TEST_CASE("shares of a declared range equal a count of all its keys") {
  Random random(7);
  for (const char* part :
       {"f", "{field: f, pad: 6}", "{field: f, reverse: true}", "{field: f, pad: 5, reverse: true}",
        "{field: f, encoding: int32}", "{field: f, encoding: ordered_int64}",
        "{field: f, descending: true, from: 500, pad: 0}", "{field: f, encoding: int64, reverse: true}"}) {
    CAPTURE(part);
    const Table table =
        table_from(fmt::format("fields: {{f: {{type: int, min: -137, max: 1203}}}}\nrow_key: {{separator: _, "
                               "parts: [{{literal: u}}, {}]}}",
                               part));
    std::vector<Bytes> keys;
    for (int value = -137; value <= 1203; ++value) keys.push_back(key_of(table, {std::to_string(value)}));
    const KeySpace space(table.row_key, table.fields);
    for (int trial = 0; trial < 200; ++trial) {
      const auto bound = [&] {
        return keys[random.below(keys.size())].substr(0, random.below(12)) +
               Bytes(random.below(2), static_cast<char>(random.next()));
      };
      Bytes start = bound(), end = bound();
      if (start == end) continue;
      if (!end.empty() && end < start) std::swap(start, end);
      const auto count = std::count_if(
          keys.begin(), keys.end(), [&](const Bytes& k) { return k >= start && (end.empty() || k < end); });
      const KeySpace::Share share = space.share(start, end);
      REQUIRE(share.reachable == (count > 0));
      REQUIRE(share.least * keys.size() == doctest::Approx(count));
      REQUIRE(share.most == doctest::Approx(share.least));
    }
  }
}

TEST_CASE("no real key lies where the space says that none can") {
  const std::vector<std::pair<std::string, std::vector<std::string>>> fields{
      {"string", {"", "a", "中文", "a b~", "0"}},
      {"{type: string, prefix: 'web-', alphabet: digits, max_length: 8}", {"web-", "web-017", "web-9"}},
      {"{type: string, min_length: 2, max_length: 8}", {"ab", "中", "a中"}},
      {"{type: string, alphabet: hex, length: 4}", {"00ff", "f0a1"}},
      {"{type: string, values: [EWR, JFK]}", {"EWR", "JFK"}},
      {"time", {"1700000000000", "999999999999"}},
      {"{type: int, min: 0}", {"0", "17", "123456789012"}}};
  for (const auto& [type, values] : fields) {
    const std::string field = type;  // Clang 14 cannot capture a structured binding.
    for (const char* part :
         {"f", "{field: f, reverse: true}", "{field: f, pad: 14}", "{field: f, pad: 14, reverse: true}"}) {
      const Table table = table_from(fmt::format(
          "fields: {{f: {}}}\nrow_key: {{separator: '\\x01', parts: [{}, {{hash: [f]}}]}}", type, part));
      const KeySpace space(table.row_key, table.fields);
      for (const std::string& value : values) {
        const Bytes key = key_of(table, {value});
        INFO(field, " ", part, " ", value);
        CHECK(space.share(key, key + '\0').reachable);
      }
    }
  }
}

TEST_CASE("what the spec leaves open gives bounds, not a guess") {
  const Table table = table_from("row_key: [{salt: [f], buckets: 4}, f]");
  const KeySpace space(table.row_key, table.fields);
  CHECK(space.share("1", "2m").least == doctest::Approx(0.25));
  CHECK(space.share("1", "2m").most == doctest::Approx(0.5));
  CHECK(space.boundary_at(0.5, 0.001) == "2");
  CHECK_FALSE(space.boundary_at(0.6, 0.001));
  CHECK(space.opening().second == "0123");
}

}  // namespace hbplan
