// Cell timestamps are milliseconds and TTLs are seconds. Both get mixed up.
#include <algorithm>
#include <array>

#include "base/units.h"
#include "lint/checks.h"
#include "lint/examples.h"

namespace hbplan {
namespace {

constexpr int64_t kYearMs = 31'556'952'000;

void check_cell_timestamp(const Check& check) {
  const Table& table = check.table;
  if (!table.workload.timestamp) return;
  const FieldPart& part = table.workload.timestamp->value;
  const Field& field = table.fields[part.field];
  const bool is_time = field.type == FieldType::time;
  const std::optional<int64_t> value = is_time ? kExampleTime : field.min ? field.min : field.max;
  if (!value) return;
  const int64_t stamp = part.number_for(*value);
  const bool is_future = stamp > kExampleTime + 50 * kYearMs;
  const bool is_past = (is_time ? stamp : field.max.value_or(stamp)) < 10 * kYearMs;
  const auto expiring = std::ranges::find_if(
      table.families, [](const Family& family) { return family.attributes.number("TTL") != kForever; });
  const bool has_ttl = expiring != table.families.end();
  // Small numbers are a sound way to number versions.
  if (!is_future && !(is_past && (has_ttl || is_time))) return;
  check.report(
      {.rule = has_ttl ? "timestamp-defeats-ttl" : "timestamp-unit",
       .span = table.workload.timestamp->span,
       .message =
           !has_ttl ? "cell timestamps are not epoch milliseconds, as HBase's own are"
           : is_future
               ? fmt::format("the TTL of `{}` never fires: the cells are dated far ahead", expiring->name)
               : fmt::format("the cells of `{}` have expired when they are written", expiring->name),
       .label = !is_time                    ? ""
                : part.format               ? "a date's digits"
                : part.unit == TimeUnit::us ? "microseconds"
                : part.unit == TimeUnit::s  ? "seconds"
                                            : "",
       .proof = {fmt::format("{}HBase reads {} as milliseconds, which is the year {}",
                             is_time ? fmt::format("for a cell of {}, ", format_time(*value)) : "", stamp,
                             1970 + floor_divide(stamp, kYearMs))}});
}

void check_ttl(const Check& check, const Family& family) {
  // Common retention periods. A TTL equal to one of them in milliseconds was probably meant in seconds.
  constexpr std::array kHours{1, 2, 6, 12, 24, 48, 72, 120, 168, 240, 336, 360};
  const int64_t ttl = family.attributes.number("TTL");
  const Span span = family.attributes.span("TTL");
  if (ttl % kHourMs != 0 || std::ranges::count(kHours, ttl / kHourMs) == 0) return;
  const std::string digits = std::to_string(ttl);
  const size_t at = span.text().find(digits);
  if (at == std::string_view::npos || span.length > digits.size() + 2) return;
  check.report({.rule = "ttl-in-milliseconds",
                .span = span,
                .message = fmt::format("the TTL of `{}` is {}, and looks like {} in milliseconds",
                                       family.name, format_duration(ttl * kSecondMs), format_duration(ttl)),
                .label = "seconds",
                .fix = Fix{{{{span.file, span.offset + at, digits.size()}, std::to_string(ttl / kSecondMs)}},
                           Fix::Risk::deletes_data}});
}

}  // namespace

void check_time_units(const Check& check) {
  check_cell_timestamp(check);
  for (const Family& family : check.table.families) check_ttl(check, family);
}

}  // namespace hbplan
