#include "verdicts/model/keys.h"

#include <fmt/compile.h>
#include <xxhash.h>

#include <algorithm>
#include <chrono>

namespace model {
namespace {

Key hash_of(const std::string& field, std::string (*text)(const Record&)) {
  return {"{hash: [" + field + "], algorithm: xxhash64, length: 6}", [text](const Record& record) {
            const std::string input = text(record);
            return fmt::format(FMT_COMPILE("{:06x}"), XXH64(input.data(), input.size(), 0) >> 40);
          }};
}

}  // namespace

std::string id_text(const Record& record) { return fmt::format(FMT_COMPILE("{:012}"), record.id); }

std::string group_text(const Record& record) { return fmt::format(FMT_COMPILE("g{:04}"), record.group); }

std::string day_text(const Record& record) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(record.time / kDay))};
  return std::to_string(static_cast<int>(date.year()) * 10000 + static_cast<unsigned>(date.month()) * 100 +
                        static_cast<unsigned>(date.day()));
}

Key id() { return {"id", id_text}; }

Key reversed_id() {
  return {"{field: id, reverse: true}", [](const Record& record) {
            std::string text = id_text(record);
            std::ranges::reverse(text);
            return text;
          }};
}

Key group() { return {"group", group_text}; }

Key day() { return {"day", day_text}; }

Key time() {
  return {"ts", [](const Record& record) { return std::to_string(record.time); }};
}

Key hour_of_day() {
  return {"{field: ts, format: HH}",
          [](const Record& record) { return fmt::format(FMT_COMPILE("{:02}"), record.time / kHour % 24); }};
}

Key hash_of_id() { return hash_of("id", id_text); }

Key hash_of_group() { return hash_of("group", group_text); }

Key hash_of_day() { return hash_of("day", day_text); }

Key hash_of_number() {
  return hash_of("n", [](const Record& record) { return std::to_string(record.number); });
}

Key salt_of_id(int buckets) {
  return {fmt::format("{{salt: [id], buckets: {}, algorithm: java, sign: mask, pad: 4}}", buckets),
          [buckets](const Record& record) {
            uint32_t hash = 0;
            for (const char digit : id_text(record)) hash = 31 * hash + digit;
            return fmt::format(FMT_COMPILE("{:04}"), (hash & 0x7FFFFFFF) % buckets);
          }};
}

Key operator+(const Key& first, const Key& second) {
  return {first.parts + ", " + second.parts, [head = first.bytes, tail = second.bytes](const Record& record) {
            return head(record).append("_").append(tail(record));
          }};
}

}  // namespace model
