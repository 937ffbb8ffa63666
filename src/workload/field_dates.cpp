#include "workload/field_dates.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/units.h"

namespace hbplan {
namespace {

constexpr int64_t kMonthMs = 31 * kDayMs;
// A date this close to a record's arrival is the date of that arrival, not a birthday.
constexpr double kNearMs = 48.0 * kDayMs;

struct Date {
  int64_t day_ms;
  int64_t period_ms;  // 0 if seconds, or anything else, follow.
};

// The digits of a date, with or without separators; a year that comes last is moved to the front.
std::string date_digits(std::string_view& text) {
  constexpr size_t kLongestPrefix = 8;
  text.remove_prefix(std::min<size_t>(std::ranges::find_if(text, is_digit) - text.begin(), kLongestPrefix));
  std::string digits;
  const bool year_is_last = text.size() == 10 && !is_digit(text[2]) && text[5] == text[2];
  for (; !text.empty() && digits.size() < 12; text.remove_prefix(1)) {
    if (is_digit(text[0])) {
      digits += text[0];
    } else if (digits.empty() || std::string_view("-/._ T:").find(text[0]) == std::string_view::npos) {
      break;
    }
  }
  if (!year_is_last || digits.size() != 8) return digits;
  const std::string first = digits.substr(0, 2), second = digits.substr(2, 2);
  return digits.substr(4) + (second > "12" ? first + second : second + first);
}

// 2026-W10, 2026W10 or 2026-Q1, dated to within a week or to the quarter's middle.
std::optional<Date> read_week_or_quarter(std::string_view text) {
  const size_t letter = text.size() > 4 && text[4] == '-' ? 5 : 4;
  if (!text.starts_with("20") || text.size() <= letter + 1 || text.size() > letter + 3) return std::nullopt;
  const std::optional<int64_t> year = parse_date(std::string(text.substr(0, 4)) + "-01-01"),
                               count = parse_integer(text.substr(letter + 1));
  const std::string unit = to_upper(text.substr(letter, 1));
  if (!year || !count || *count < 1) return std::nullopt;
  if (unit == "W" && *count <= 53) return Date{*year + (*count - 1) * 7 * kDayMs, 7 * kDayMs};
  if (unit == "Q" && *count <= 4) return Date{*year + (*count * 91 - 45) * kDayMs, kMonthMs};
  return std::nullopt;
}

std::optional<Date> read_date(std::string_view text) {
  if (const std::optional<Date> date = read_week_or_quarter(text)) return date;
  const bool is_plain = std::ranges::all_of(text, is_digit);
  std::string digits = date_digits(text);
  // Six bare digits are more often an id than a month.
  const bool is_month = digits.size() == 6 && text.empty() && !is_plain;
  if (is_month) digits += "01";
  if (digits.size() < 8 || !digits.starts_with("20")) return std::nullopt;
  static const TimePattern kDay = *TimePattern::compile("yyyyMMdd");
  const std::optional<int64_t> day = kDay.parse(std::string_view(digits).substr(0, 8));
  if (!day) return std::nullopt;
  const bool has_hour = digits.size() >= 10 && digits.substr(8, 2) < "24";
  return Date{*day, !text.empty()                                         ? 0
                    : is_month                                            ? kMonthMs
                    : digits.size() == 8                                  ? kDayMs
                    : digits.size() == 10 && has_hour                     ? kHourMs
                    : digits.size() == 12 && has_hour && digits[10] < '6' ? kMinuteMs
                                                                          : 0};
}

template <typename Time>
bool mostly_within(const FieldProbes& probes, double distance, const Time& time_of) {
  const auto is_near = [&](uint32_t record) {
    return std::abs(time_of(record) - static_cast<double>(probes.arrivals[record])) < distance;
  };
  return !probes.arrivals.empty() &&
         2 * std::ranges::count_if(probes.records, is_near) > std::ssize(probes.records);
}

// Milliseconds, seconds, minutes, hours or days since 1970.
std::optional<int64_t> period_as_epoch(const FieldProbes& probes) {
  const auto number = [&](uint32_t record) { return probes.number(record); };
  for (const int64_t unit_ms : {int64_t{1}, kSecondMs, kMinuteMs, kHourMs, kDayMs}) {
    const auto time_of = [&](uint32_t record) { return number(record) * static_cast<double>(unit_ms); };
    if (mostly_within(probes, 2.0 * kDayMs, time_of)) return roundness_ms(probes, unit_ms);
  }
  if (!probes.arrivals.empty()) return std::nullopt;
  // With no clock to go by: thirteen digits that lie within a few months of each other, between 2015 and
  // 2040.
  const auto [first, last] = std::ranges::minmax(probes.records, {}, number);
  const bool is_recent =
      number(first) > 1.42e12 && number(last) < 2.2e12 && number(last) - number(first) < 3.0 * kMonthMs;
  return is_recent ? std::optional(roundness_ms(probes)) : std::nullopt;
}

// Six digits are more often an id, so they are a date only if they spell that of their own record.
std::optional<int64_t> period_as_short_date(const FieldProbes& probes) {
  if (probes.arrivals.empty()) return std::nullopt;
  for (const auto& [spelling, period] : {std::pair{"yyMMdd", kDayMs}, {"yyyyMM", kMonthMs}}) {
    const TimePattern pattern = *TimePattern::compile(spelling);
    const auto is_own = [&](uint32_t record) {
      return probes.text(record).starts_with(
          pattern.format(std::clamp(probes.arrivals[record], kEarliestTime, kLatestTime)));
    };
    // A third is enough, because the writer's time zone may put the rest on the other side of midnight.
    const auto some = std::span(probes.records).first(std::min<size_t>(probes.records.size(), 200));
    if (std::ranges::any_of(some, is_own) &&
        3 * std::ranges::count_if(probes.records, is_own) > std::ssize(probes.records))
      return probes.text(probes.records[0]).size() == 6 ? period : 0;
  }
  return std::nullopt;
}

// One or two values cannot show what they are, but a name such as `order_month` can.
std::optional<int64_t> period_by_name(const FieldProbes& probes) {
  using Period = std::pair<std::string_view, int64_t>;
  constexpr auto kPeriods = std::to_array<Period>({{"hour", kHourMs},
                                                   {"day", kDayMs},
                                                   {"date", kDayMs},
                                                   {"dt", kDayMs},
                                                   {"ds", kDayMs},
                                                   {"week", 7 * kDayMs},
                                                   {"month", kMonthMs},
                                                   {"wk", 7 * kDayMs},
                                                   {"quarter", 3 * kMonthMs},
                                                   {"year", 366 * kDayMs}});
  const std::string name = to_lower(probes.field.name);
  const auto* const named =
      std::ranges::find(kPeriods, name.substr(name.find_last_of("_-. ") + 1), &Period::first);
  const bool stands_still = probes.changes() <= 2 && probes.field.values.size() != 1;
  return named != kPeriods.end() && stands_still ? std::optional(named->second) : std::nullopt;
}

std::optional<int64_t> period_as_spelled_date(const FieldProbes& probes, bool keeps_rising) {
  int64_t period = kMonthMs, first = INT64_MAX, last = INT64_MIN;
  for (const uint32_t record : probes.records) {
    const std::optional<Date> date = read_date(probes.text(record));
    if (!date) return std::nullopt;
    period = std::min(period, date->period_ms);
    first = std::min(first, date->day_ms);
    last = std::max(last, date->day_ms);
  }
  const auto day_of = [&](uint32_t r) { return static_cast<double>(read_date(probes.text(r))->day_ms); };
  // A date up to four years ahead, such as that of expiry, moves on with the clock as well.
  constexpr double kTwoYearsMs = 2 * 366.0 * kDayMs;
  const bool moves =
      probes.arrivals.empty()
          ? last - first < 3 * kMonthMs || keeps_rising
          : mostly_within(probes, kNearMs, day_of) ||
                mostly_within(probes, kTwoYearsMs, [&](uint32_t r) { return day_of(r) - kTwoYearsMs; });
  return moves ? std::optional(period) : std::nullopt;
}

}  // namespace

std::optional<int64_t> period_as_date(const FieldProbes& probes, bool keeps_rising) {
  if (probes.field.increasing == false) return std::nullopt;
  if (const std::optional<int64_t> period = period_as_epoch(probes)) return period;
  if (const std::optional<int64_t> period = period_as_spelled_date(probes, keeps_rising)) return period;
  if (const std::optional<int64_t> period = period_as_short_date(probes)) return period;
  return period_by_name(probes);
}

bool is_time_of_arrival(const FieldProbes& probes) {
  return mostly_within(probes, kNearMs, [&](uint32_t record) { return probes.number(record); });
}

int64_t roundness_ms(int64_t time) {
  for (const int64_t period : {kDayMs, kHourMs, kMinuteMs}) {
    if (time % period == 0) return period;
  }
  return 0;
}

int64_t roundness_ms(const FieldProbes& probes, int64_t unit_ms) {
  int64_t period = kDayMs;
  for (size_t i = 0; i < probes.records.size() && period > 0; ++i) {
    const double time =
        std::clamp(probes.number(probes.records[i]) * static_cast<double>(unit_ms), -1e18, 1e18);
    period = std::min(period, roundness_ms(static_cast<int64_t>(time)));
  }
  return period;
}

bool starts_with_date(std::string_view text) { return read_date(text).has_value(); }

}  // namespace hbplan
