// Writes made-up shop events to standard output: make_events RECORDS [FORM].
// Two million users, a few of them very busy, over ten days. FORM is csv, jsonl, quoted, wide, long or iso.
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <string>

#include "base/random.h"
#include "base/units.h"
#include "key/times.h"

int main(int argc, char** argv) {
  using namespace hbplan;
  const int64_t records = argc > 1 ? parse_integer(argv[1]).value_or(0) : 0;
  const std::string form = argc > 2 ? argv[2] : "csv";
  constexpr std::array kActions{"view", "view", "view", "search", "cart", "favourite", "buy"};
  const TimePattern iso = *TimePattern::compile("yyyy-MM-dd'T'HH:mm:ss.SSSX");
  const std::string user_prefix = form == "long" ? "https://shop.example/" + std::string(970, 'p') : "user_";

  fmt::memory_buffer out;
  const auto to = std::back_inserter(out);
  std::string more_values;
  if (form != "jsonl") fmt::format_to(to, "user_id,item_id,category,action,ts");
  for (int column = 6; form == "wide" && column <= 100; ++column) {
    fmt::format_to(to, ",c{}", column);
    more_values += fmt::format(",{}", column * column * 7 % 1000);
  }
  if (form != "jsonl") out.push_back('\n');

  Random random(1);
  for (int64_t i = 0; i < records; ++i) {
    const double draw = random.unit();
    const std::string user =
        fmt::format("{}{}", user_prefix, mix_bits(static_cast<uint64_t>(draw * draw * 2e6)) % 90'000'000);
    const uint64_t item = random.below(5'000'000), category = random.below(9000);
    const char* const action = kActions[random.below(kActions.size())];
    const int64_t time = 1'767'225'600'000 + i * (10 * kDayMs) / records;
    if (form == "jsonl") {
      fmt::format_to(to, R"({{"user_id":"{}","item_id":"item_{}","category":"c{}","action":"{}","ts":{}}})",
                     user, item, category, action, time);
    } else if (form == "quoted") {
      fmt::format_to(to, R"("{}","item, {}","c{}","{}","{}")", user, item, category, action, time);
    } else {
      fmt::format_to(to, "{},item_{},c{},{},{}{}", user, item, category, action,
                     form == "iso" ? iso.format(time) : std::to_string(time), more_values);
    }
    out.push_back('\n');
    if (out.size() < (1 << 16) && i + 1 < records) continue;
    if (std::fwrite(out.data(), 1, out.size(), stdout) != out.size()) return 1;
    out.clear();
  }
}
