#include "workload/field_motion.h"

#include <algorithm>
#include <cmath>

#include "base/units.h"

namespace hbplan {
namespace {

constexpr size_t kMostProbes = 10'000;
constexpr int64_t kMonthMs = 31 * kDayMs;
// A date this close to a record's arrival is the date of that arrival, not a birthday.
constexpr double kNearMs = 40.0 * kDayMs;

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

std::optional<Date> read_date(std::string_view text) {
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

// Evenly spaced records of one field, in order of arrival.
class Probes {
 public:
  Probes(const Table& table, FieldId id, const Records& records, std::span<const uint32_t> order)
      : field_(table.fields[id]), column_(records.columns[id]), is_arrival_(table.workload.time == id) {
    if (table.workload.time) arrivals_ = records.columns[*table.workload.time].number;
    for (size_t i = 0; i < order.size(); i += order.size() / kMostProbes + 1) {
      if (!column_.text[order[i]].empty()) records_.push_back(order[i]);
    }
  }

  [[nodiscard]] Motion motion() const {
    if (records_.size() < 2) return motion_of(field_);
    const double beyond = share_beyond();
    if (field_.type == FieldType::time) {
      const bool is_other_time = beyond < kFew && has_many_instants() && !is_near_arrival(1, kNearMs);
      if (!is_arrival_ && (!field_.rises() || is_other_time) && beyond < kMost) return {};
      return {true, roundness(1)};
    }
    if (const std::optional<Motion> date = as_date()) return *date;
    const bool is_disproved = beyond < kFew && has_many_instants() && changes() > records_.size() / 2;
    return {beyond >= kMost || (field_.rises() && !is_disproved), period_by_clock()};
  }

 private:
  static constexpr double kFew = 0.1, kMost = 0.8;

  [[nodiscard]] bool less(uint32_t a, uint32_t b) const {
    return field_.is_number() ? column_.number[a] < column_.number[b] : column_.text[a] < column_.text[b];
  }

  [[nodiscard]] bool changes_at(size_t i) const {
    return column_.text[records_[i]] != column_.text[records_[i - 1]];
  }

  [[nodiscard]] size_t changes() const {
    size_t count = 0;
    for (size_t i = 1; i < records_.size(); ++i) count += changes_at(i) ? 1 : 0;
    return count;
  }

  // How much of the last third lies to one side of all of the first half. It is 0 where the values set new
  // records too seldom to rule out chance.
  [[nodiscard]] double share_beyond() const {
    constexpr size_t kLeastRecords = 7;
    const auto by_value = [&](uint32_t a, uint32_t b) { return less(a, b); };
    const std::span late = std::span(records_).last((records_.size() + 2) / 3);
    const auto [least, most] = std::ranges::minmax(std::span(records_).first(records_.size() / 2), by_value);
    const auto above = std::ranges::count_if(late, [&, edge = most](uint32_t r) { return less(edge, r); });
    const auto below = std::ranges::count_if(late, [&, edge = least](uint32_t r) { return less(r, edge); });
    size_t records_set = 0;
    uint32_t best = records_[0];
    for (const uint32_t record : records_) {
      if (above >= below ? !less(best, record) : !less(record, best)) continue;
      best = record;
      ++records_set;
    }
    if (records_set < kLeastRecords) return 0;
    return static_cast<double>(std::max(above, below)) / static_cast<double>(late.size());
  }

  // Only then does the sample's order come from its clock, and not from how the file was written.
  [[nodiscard]] bool has_many_instants() const {
    size_t instants = 0;
    for (size_t i = 1; i < records_.size() && !arrivals_.empty(); ++i)
      instants += arrivals_[records_[i]] != arrivals_[records_[i - 1]] ? 1 : 0;
    return instants >= 10;
  }

  template <typename Time>
  [[nodiscard]] bool mostly_within(double distance, const Time& time_of) const {
    const auto is_near = [&](uint32_t record) {
      return std::abs(time_of(record) - static_cast<double>(arrivals_[record])) < distance;
    };
    return !arrivals_.empty() && 2 * std::ranges::count_if(records_, is_near) > std::ssize(records_);
  }

  [[nodiscard]] double number(uint32_t record) const {
    return static_cast<double>(field_.is_number() ? column_.number[record]
                                                  : parse_integer(column_.text[record]).value_or(0));
  }

  [[nodiscard]] bool is_near_arrival(int64_t unit_ms, double distance) const {
    return mostly_within(distance, [&](uint32_t r) { return number(r) * static_cast<double>(unit_ms); });
  }

  [[nodiscard]] int64_t roundness(int64_t unit_ms) const {
    int64_t period = kDayMs;
    for (size_t i = 0; i < records_.size() && period > 0; ++i) {
      const double time = std::clamp(number(records_[i]) * static_cast<double>(unit_ms), -1e18, 1e18);
      period = std::min(period, roundness_ms(static_cast<int64_t>(time)));
    }
    return period;
  }

  // A date or an epoch time that the spec calls a string or an int.
  [[nodiscard]] std::optional<Motion> as_date() const {
    if (field_.increasing == false) return std::nullopt;
    for (const int64_t unit_ms : {int64_t{1}, kSecondMs}) {
      if (is_near_arrival(unit_ms, 2.0 * kDayMs)) return Motion{true, roundness(unit_ms)};
    }
    int64_t period = kMonthMs, first = INT64_MAX, last = INT64_MIN;
    for (const uint32_t record : records_) {
      const std::optional<Date> date = read_date(column_.text[record]);
      if (!date) return std::nullopt;
      period = std::min(period, date->period_ms);
      first = std::min(first, date->day_ms);
      last = std::max(last, date->day_ms);
    }
    const auto day_of = [&](uint32_t r) { return static_cast<double>(read_date(column_.text[r])->day_ms); };
    const bool is_today = arrivals_.empty() ? last - first < 3 * kMonthMs || share_beyond() >= kMost
                                            : mostly_within(kNearMs, day_of);
    return is_today ? std::optional(Motion{true, period}) : std::nullopt;
  }

  // A value such as the hour of the day changes only as the clock strikes, whatever it looks like.
  [[nodiscard]] int64_t period_by_clock() const {
    constexpr double kRisk = 1e-6;
    if (arrivals_.empty()) return 0;
    for (const int64_t period : {kDayMs, kHourMs, kMinuteMs}) {
      double steps = 0, strikes = 0, changes = 0;
      bool follows = true;
      for (size_t i = 1; i < records_.size() && follows; ++i) {
        const int64_t before = arrivals_[records_[i - 1]], now = arrivals_[records_[i]];
        const bool strikes_now = floor_divide(now, period) != floor_divide(before, period);
        follows = strikes_now || !changes_at(i);
        steps += now != before ? 1 : 0;
        strikes += strikes_now ? 1 : 0;
        changes += changes_at(i) ? 1 : 0;
      }
      if (follows && changes > 0 && std::pow(strikes / steps, changes) < kRisk) return period;
    }
    return 0;
  }

  const Field& field_;
  const Column& column_;
  bool is_arrival_;
  std::span<const int64_t> arrivals_;  // By record; none without `workload.time`.
  std::vector<uint32_t> records_;
};

}  // namespace

Motion motion_of(const Field& field) { return {field.rises()}; }

std::vector<Motion> motions_of(const Table& table, const Records& records, std::span<const uint32_t> order) {
  std::vector<Motion> motions;
  for (FieldId id = 0; id < table.fields.size(); ++id) {
    const auto names_cells = [&](const Family& family) { return family.qualifier == id; };
    const bool matters = table.row_key.reads(id) || std::ranges::any_of(table.families, names_cells);
    motions.push_back(matters && !records.columns[id].text.empty()
                          ? Probes(table, id, records, order).motion()
                          : motion_of(table.fields[id]));
  }
  return motions;
}

Motion motion_of(const KeyPart& part, std::span<const Motion> fields) {
  const std::vector<FieldId> inputs = part.inputs();
  if (inputs.empty()) return {};
  const auto* value = part.as<FieldPart>();
  if (value == nullptr) {
    const auto period_of = [&](FieldId id) { return fields[id].period_ms; };
    return {false, period_of(std::ranges::min(inputs, {}, period_of))};
  }
  Motion motion = fields[value->field];
  if (motion.moves_on && value->resolution_ms() >= kMinuteMs)
    motion.period_ms = std::max(motion.period_ms, value->resolution_ms());
  // With no year, as in the hour of the day, the same values come round again.
  const auto is_year = [](const TimePattern::Token& token) { return token.letter == 'y'; };
  const bool comes_round = value->format && std::ranges::none_of(value->format->tokens(), is_year);
  if (comes_round || (value->reverse && motion.period_ms == 0)) motion.moves_on = false;
  return motion;
}

bool starts_with_date(std::string_view text) { return read_date(text).has_value(); }

int64_t roundness_ms(int64_t time) {
  for (const int64_t period : {kDayMs, kHourMs, kMinuteMs}) {
    if (time % period == 0) return period;
  }
  return 0;
}

}  // namespace hbplan
