// Numbers, sizes and durations as people write and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hbplan {

inline constexpr int64_t kKiB = 1024;
inline constexpr int64_t kMiB = 1024 * kKiB;
inline constexpr int64_t kGiB = 1024 * kMiB;
inline constexpr int64_t kSecondMs = 1000;
inline constexpr int64_t kMinuteMs = 60 * kSecondMs;
inline constexpr int64_t kHourMs = 60 * kMinuteMs;
inline constexpr int64_t kDayMs = 24 * kHourMs;

// Decimal digits with an optional sign, and nothing else.
std::optional<int64_t> parse_integer(std::string_view text);
// Also "0.5", "5e6", "5_000_000" and "5,000,000".
std::optional<double> parse_number(std::string_view text);
// "10GB", "1.5 GiB", "1GB 512MB" or bare bytes. Units are powers of 1024, as in HBase.
std::optional<int64_t> parse_size(std::string_view text);
// "30d", "1 day 2 hours", "500ms" or bare seconds.
std::optional<int64_t> parse_duration_ms(std::string_view text);

std::string format_count(double count);                         // 1,234,567
std::string format_count(double count, std::string_view noun);  // 1 region, 2 regions, 2 families
std::string format_bytes(double bytes);                         // 23.7 MiB
std::string format_percent(double share);                       // 26.2%
std::string format_duration(int64_t milliseconds);              // 30 days, 1.5 h

// Rounds towards minus infinity, as times before 1970 need.
constexpr int64_t floor_divide(int64_t value, int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace hbplan
