#include "base/units.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "base/text.h"

namespace hbplan {
namespace {

struct Unit {
  std::string_view spellings;  // Each between blanks.
  int64_t factor;
};

constexpr std::array kSizeUnits{Unit{" b byte bytes ", 1},       Unit{" k kb kib ", kKiB},
                                Unit{" m mb mib ", kMiB},        Unit{" g gb gib ", kGiB},
                                Unit{" t tb tib ", kGiB * kKiB}, Unit{" p pb pib ", kGiB * kMiB}};

constexpr std::array kDurationUnits{Unit{" ms millisecond milliseconds ", 1},
                                    Unit{" s sec secs second seconds ", kSecondMs},
                                    Unit{" m min mins minute minutes ", kMinuteMs},
                                    Unit{" h hr hrs hour hours ", kHourMs},
                                    Unit{" d day days ", kDayMs},
                                    Unit{" w week weeks ", 7 * kDayMs},
                                    Unit{" y year years ", 365 * kDayMs}};

std::optional<int64_t> round_if_it_fits(double value) {
  if (std::abs(value) >= 9e18) return std::nullopt;
  return std::llround(value);
}

// A bare number, or one or more numbers with a unit each.
std::optional<int64_t> parse_quantity(std::string_view text, std::span<const Unit> units,
                                      int64_t bare_factor) {
  if (const auto bare = parse_number(text)) return round_if_it_fits(*bare * static_cast<double>(bare_factor));
  double total = 0;
  text = trim(text);
  do {
    const auto* const letters = std::find_if(text.begin(), text.end(), is_letter);
    const auto* const after = std::find_if_not(letters, text.end(), is_letter);
    const std::optional<double> number = parse_number({text.begin(), letters});
    const std::string word = " " + to_lower({letters, after}) + " ";
    const auto unit = std::find_if(units.begin(), units.end(), [&](const Unit& u) {
      return u.spellings.find(word) != std::string_view::npos;
    });
    if (!number || unit == units.end()) return std::nullopt;
    total += *number * static_cast<double>(unit->factor);
    text = trim({after, text.end()});
  } while (!text.empty());
  return round_if_it_fits(total);
}

std::string one_decimal(double value) {
  std::string text = fmt::format("{:.1f}", value);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

}  // namespace

std::optional<int64_t> parse_integer(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && is_digit(text[1])) text.remove_prefix(1);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  std::string digits;
  for (size_t i = 0; i < text.size(); ++i) {
    // Only a comma before exactly three digits groups thousands; "1,5" is not fifteen.
    const std::string_view rest = text.substr(i + 1);
    const bool groups =
        text[i] == ',' && std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin() == 3;
    if (i == 0 || (text[i] != '_' && !groups)) digits += text[i];
  }
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::optional<int64_t> parse_size(std::string_view text) {
  if (const auto exact = parse_integer(text)) return exact;
  return parse_quantity(text, kSizeUnits, 1);
}

std::optional<int64_t> parse_duration_ms(std::string_view text) {
  return parse_quantity(text, kDurationUnits, kSecondMs);
}

std::string format_count(double count) {
  std::string text = fmt::format("{:.0f}", count);
  for (size_t at = text.size(); at > 3 && is_digit(text[at - 4]); at -= 3) text.insert(at - 3, ",");
  return text;
}

std::string format_count(double count, std::string_view noun) {
  const std::string number = format_count(count);
  if (number == "1") return fmt::format("1 {}", noun);
  if (noun.ends_with("ly") || noun.ends_with("ry")) {
    return fmt::format("{} {}ies", number, noun.substr(0, noun.size() - 1));
  }
  return fmt::format("{} {}{}", number, noun, noun.ends_with('x') || noun.ends_with("sh") ? "es" : "s");
}

std::string format_bytes(double bytes) {
  if (bytes < 1024) return fmt::format("{:.0f} B", bytes);
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB", "PiB"};
  size_t unit = 0;
  bytes /= 1024;
  for (; bytes >= 1023.95 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.1f} {}", bytes, kUnits[unit]);
}

std::string format_percent(double share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return fmt::format("{:.1f}%", share * 100);
}

std::string format_duration(int64_t milliseconds) {
  const auto in = [&](int64_t unit) {
    return one_decimal(static_cast<double>(milliseconds) / static_cast<double>(unit));
  };
  if (milliseconds >= 730 * kDayMs) return in(365 * kDayMs) + " years";
  if (milliseconds >= kDayMs) return in(kDayMs) + (in(kDayMs) == "1" ? " day" : " days");
  if (milliseconds >= kHourMs) return in(kHourMs) + " h";
  if (milliseconds >= kMinuteMs) return in(kMinuteMs) + " min";
  if (milliseconds >= kSecondMs) return in(kSecondMs) + " s";
  return fmt::format("{} ms", milliseconds);
}

}  // namespace hbplan
