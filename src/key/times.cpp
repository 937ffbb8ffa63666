#include "key/times.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/text.h"
#include "base/units.h"

namespace hbplan {
namespace {

constexpr std::array<std::string_view, 12> kMonths{"January",   "February", "March",    "April",
                                                   "May",       "June",     "July",     "August",
                                                   "September", "October",  "November", "December"};
// From the largest unit to the smallest.
constexpr std::string_view kUnitLetters = "yMdHmsS";

struct Civil {
  int year = 1970, month = 1, day = 1, hour = 0, minute = 0, second = 0, millisecond = 0;
  int zone_minutes = 0;

  static Civil from(int64_t time) {
    const int64_t days = floor_divide(time, kDayMs);
    const auto in_day = static_cast<int>(time - days * kDayMs);
    const std::chrono::year_month_day date{std::chrono::sys_days{std::chrono::days{days}}};
    return {static_cast<int>(date.year()),
            static_cast<int>(static_cast<unsigned>(date.month())),
            static_cast<int>(static_cast<unsigned>(date.day())),
            in_day / 3600000,
            in_day / 60000 % 60,
            in_day / 1000 % 60,
            in_day % 1000};
  }

  [[nodiscard]] std::optional<int64_t> time() const {
    const std::chrono::year_month_day date{std::chrono::year{year}, std::chrono::month(month),
                                           std::chrono::day(day)};
    if (!date.ok() || year < 1 || hour > 23 || minute > 59 || second > 59) return std::nullopt;
    return std::chrono::sys_days{date}.time_since_epoch().count() * kDayMs + hour * kHourMs +
           (minute - zone_minutes) * kMinuteMs + second * kSecondMs + millisecond;
  }

  int& unit(char letter) {
    switch (letter) {
      case 'y': return year;
      case 'M': return month;
      case 'd': return day;
      case 'm': return minute;
      case 's': return second;
      case 'S': return millisecond;
      default: return hour;
    }
  }
};

// Each method consumes what it names and says whether it was there.
struct Cursor {
  std::string_view rest;

  bool one_of(std::string_view characters) {
    if (rest.empty() || std::find(characters.begin(), characters.end(), rest[0]) == characters.end())
      return false;
    rest.remove_prefix(1);
    return true;
  }

  bool word(std::string_view text) {
    if (rest.size() < text.size() || !equal_ignoring_case(rest.substr(0, text.size()), text)) return false;
    rest.remove_prefix(text.size());
    return true;
  }

  bool number(size_t least, size_t most, int& value) {
    size_t count = 0;
    int read = 0;
    for (; count < most && count < rest.size() && is_digit(rest[count]); ++count)
      read = read * 10 + (rest[count] - '0');
    if (count < least) return false;
    value = read;
    rest.remove_prefix(count);
    return true;
  }

  bool fraction(size_t most_digits, int& millisecond) {
    size_t count = 0;
    for (int scale = 100; count < most_digits && count < rest.size() && is_digit(rest[count]); scale /= 10) {
      millisecond += (rest[count++] - '0') * scale;
    }
    rest.remove_prefix(count);
    return count > 0;
  }

  bool month_name(int& month) {
    for (size_t i = 0; i < kMonths.size(); ++i) {
      if (!word(kMonths[i]) && !word(kMonths[i].substr(0, 3))) continue;
      month = static_cast<int>(i + 1);
      return true;
    }
    return false;
  }

  bool half_of_day(int& hour) {
    if (hour < 1 || hour > 12) return false;
    const bool afternoon = word("PM");
    if (!afternoon && !word("AM")) return false;
    hour = hour % 12 + (afternoon ? 12 : 0);
    return true;
  }

  bool zone(int& minutes) {
    const bool named = one_of("Zz") || word("UTC") || word("GMT");
    const bool west = rest.starts_with('-');
    if (!one_of("+-")) return named;
    int hours = 0;
    if (!number(1, 2, hours)) return false;
    one_of(":");
    number(2, 2, minutes);
    const bool valid = hours <= 18 && minutes < 60;
    minutes = (hours * 60 + minutes) * (west ? -1 : 1);
    return valid;
  }

  void blanks() {
    while (one_of(" ,")) {
    }
  }
};

bool read_date(Cursor& in, Civil& date) {
  if (in.number(4, 4, date.year)) {
    if (in.one_of("-/.") || in.word("年")) {
      return in.number(1, 2, date.month) && (in.one_of("-/.") || in.word("月")) &&
             in.number(1, 2, date.day) && (in.rest.empty() || !is_digit(in.rest[0]));
    }
    return in.number(2, 2, date.month) && in.number(2, 2, date.day);
  }
  if (in.number(1, 2, date.day)) {
    if (!in.one_of(" -/") || !in.month_name(date.month)) return false;
  } else if (!in.month_name(date.month) || !in.one_of(" ") || !in.number(1, 2, date.day)) {
    return false;
  }
  in.one_of("-/");
  in.blanks();
  return in.number(4, 4, date.year);
}

bool read_clock(Cursor& in, Civil& date) {
  if (!in.number(1, 2, date.hour)) return false;
  in.one_of(":");
  if (in.number(2, 2, date.minute)) in.one_of(":");
  if (in.number(2, 2, date.second) && in.one_of(".,") && !in.fraction(9, date.millisecond)) return false;
  if (in.rest.empty()) return true;
  in.blanks();
  if (in.rest.size() > 1 && in.half_of_day(date.hour)) in.blanks();
  return in.rest.empty() || in.zone(date.zone_minutes);
}

bool is_valid(const TimePattern::Token& token) {
  switch (token.letter) {
    case 'y': return token.width == 2 || token.width == 4;
    case 'M':
    case 'X':
    case 'Z': return token.width <= 3;
    case 'S': return token.width <= 9;
    case 'a': return token.width == 1;
    default:
      return token.width <= 2 && std::string_view("dHhms").find(token.letter) != std::string_view::npos;
  }
}

bool read_token(const TimePattern::Token& token, Cursor& in, Civil& date) {
  if (token.letter == 0) return in.word(token.literal);
  if (token.letter == 'a') return in.half_of_day(date.hour);
  if (token.letter == 'X' || token.letter == 'Z') return in.zone(date.zone_minutes);
  if (token.letter == 'S') return in.fraction(token.width, date.millisecond);
  if (token.letter == 'M' && token.width == 3) return in.month_name(date.month);
  if (token.letter != 'y') {
    // Spreadsheets drop leading zeros, which is harmless before a separator.
    const bool before_separator = in.rest.size() > 1 && !is_digit(in.rest[1]);
    return in.number(before_separator ? 1 : token.width, 2, date.unit(token.letter));
  }
  if (!in.number(token.width, token.width, date.year)) return false;
  if (token.width == 2) date.year += 2000;
  return true;
}

char* write_token(const TimePattern::Token& token, Civil date, char* out) {
  const auto text = [&](std::string_view s) { return std::copy(s.begin(), s.end(), out); };
  if (token.letter == 0) return text(token.literal);
  if (token.letter == 'a') return text(date.hour < 12 ? "AM" : "PM");
  if (token.letter == 'X') return text("Z");
  if (token.letter == 'Z') return text("+0000");
  if (token.letter == 'M' && token.width == 3) return text(kMonths[date.month - 1].substr(0, 3));
  int value = token.letter == 'h' ? (date.hour + 11) % 12 + 1 : date.unit(token.letter);
  size_t width = token.width;
  if (token.letter == 'S') {
    value *= 1000000;
    for (size_t digits = 9; digits > width; --digits) value /= 10;
  } else if (value > 9) {
    width = std::max<size_t>(width, 2);
  }
  for (size_t i = width; i-- > 0; value /= 10) out[i] = static_cast<char>('0' + value % 10);
  return out + width;
}

}  // namespace

std::optional<TimePattern> TimePattern::compile(std::string_view pattern) {
  TimePattern compiled;
  compiled.text_ = pattern;
  std::vector<Token>& tokens = compiled.tokens_;
  bool quoted = false;
  for (const char c : pattern) {
    if (c == '\'') {
      quoted = !quoted;
      continue;
    }
    const char letter = !quoted && is_letter(c) ? c : '\0';
    if (tokens.empty() || tokens.back().letter != letter) tokens.push_back({letter, 0, ""});
    ++tokens.back().width;
    if (letter == 0) tokens.back().literal += c;
  }
  const auto is_unit = [](const Token& token) { return token.letter != 0; };
  if (quoted || std::none_of(tokens.begin(), tokens.end(), is_unit)) return std::nullopt;
  if (std::any_of(tokens.begin(), tokens.end(), [&](const Token& t) { return is_unit(t) && !is_valid(t); })) {
    return std::nullopt;
  }
  return compiled;
}

std::optional<int64_t> TimePattern::parse(std::string_view text) const {
  Cursor in{text};
  Civil date;
  for (const Token& token : tokens_) {
    if (!read_token(token, in, date)) return std::nullopt;
  }
  return in.rest.empty() ? date.time() : std::nullopt;
}

char* TimePattern::write(int64_t time, char* out) const {
  const Civil date = Civil::from(std::clamp(time, kEarliestTime, kLatestTime));
  for (const Token& token : tokens_) out = write_token(token, date, out);
  return out;
}

std::string TimePattern::format(int64_t time) const {
  std::string text(max_width(), '\0');
  text.resize(write(time, text.data()) - text.data());
  return text;
}

size_t TimePattern::max_width() const {
  size_t width = 0;
  for (const Token& token : tokens_) {
    const bool grows = token.width == 1 && token.letter != 0 && token.letter != 'S';
    width += token.letter == 'Z' ? 5 : token.letter == 'X' ? 1 : token.width + (grows ? 1 : 0);
  }
  return width;
}

bool TimePattern::has_fixed_width() const {
  return std::none_of(tokens_.begin(), tokens_.end(), [](const Token& token) {
    return token.width == 1 && std::string_view("MdHhms").find(token.letter) != std::string_view::npos;
  });
}

bool TimePattern::keeps_order() const {
  std::string letters;
  for (const Token& token : tokens_) {
    if (token.letter == 'M' && token.width == 3) return false;
    if (token.letter != 0 && token.letter != 'X' && token.letter != 'Z') letters += token.letter;
  }
  return has_fixed_width() && kUnitLetters.starts_with(letters);
}

int64_t TimePattern::resolution_ms() const {
  constexpr std::array<int64_t, 7> kLengths{366 * kDayMs, 31 * kDayMs, kDayMs, kHourMs,
                                            kMinuteMs,    kSecondMs,   1};
  int64_t resolution = kLengths[0];
  for (const Token& token : tokens_) {
    const size_t unit = kUnitLetters.find(token.letter == 'h' ? 'H' : token.letter);
    if (unit == std::string_view::npos) continue;
    const int64_t fraction = token.letter != 'S' || token.width > 2 ? 1 : token.width == 2 ? 10 : 100;
    resolution = std::min(resolution, kLengths[unit] * fraction);
  }
  return resolution;
}

std::optional<int64_t> parse_date(std::string_view text) {
  Cursor in{text};
  Civil date;
  if (!read_date(in, date)) return std::nullopt;
  if (!in.one_of("Tt")) {
    if (!in.rest.starts_with(' ')) in.word("日");
    in.blanks();
  }
  if (!in.rest.empty() && (!read_clock(in, date) || !in.rest.empty())) return std::nullopt;
  return date.time();
}

std::string format_time(int64_t time) {
  const std::string_view seconds = time % kSecondMs != 0 ? ":ss.SSS" : time % kMinuteMs != 0 ? ":ss" : "";
  return TimePattern::compile(fmt::format("yyyy-MM-dd'T'HH:mm{}X", seconds))->format(time);
}

}  // namespace hbplan
