#include "key/records.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/units.h"
#include "key/decimal.h"

namespace hbplan {
namespace {

// As milliseconds these would be days of January and February 1970; as seconds they are 1989 to 2103.
constexpr int64_t kSecondsFrom = 600'000'000;
constexpr int64_t kSecondsTo = 4'200'000'000;
// The year 2286. A later time is a finer unit, or a date such as 20230815143000.
constexpr int64_t kImplausibleMs = 10'000'000'000'000;

// 2000 to 2050, as days since 1900.
bool is_spreadsheet_day(double number) { return number >= 36526 && number < 54789; }

bool is_in_exponent_form(std::string_view text) {
  return text.find_first_of("eE") != std::string_view::npos && parse_number(replace_all(text, ",", "."));
}

// Also "17850.0", as pandas writes a column of ints with gaps. "17.000" may be seventeen thousand.
std::optional<int64_t> parse_whole(std::string_view text) {
  for (const std::string_view zeros : {".0", ".00", ",0", ",00"}) {
    if (text.ends_with(zeros)) return parse_integer(text.substr(0, text.size() - zeros.size()));
  }
  return parse_integer(text);
}

bool looks_like_float(std::string_view text) {
  const auto belongs = [](char c) {
    return is_digit(c) || c == '.' || c == '-' || c == ',' || c == '+' || c == 'e' || c == 'E';
  };
  return std::all_of(text.begin(), text.end(), belongs) && std::any_of(text.begin(), text.end(), is_digit);
}

std::optional<int64_t> epoch_to_ms(int64_t count, TimeFormat format) {
  if (format == TimeFormat::epoch_s && (count >= kImplausibleMs / 1000 || count <= -kImplausibleMs / 1000))
    return std::nullopt;
  const int64_t time = format == TimeFormat::epoch_s    ? count * 1000
                       : format == TimeFormat::epoch_us ? floor_divide(count, 1000)
                                                        : count;
  const bool coarser_unit = (time >= kSecondsFrom && time < kSecondsTo) ||
                            (format == TimeFormat::epoch_us && count >= kSecondsFrom && count < kSecondsTo);
  if (coarser_unit || time >= kImplausibleMs || time <= -kImplausibleMs) return std::nullopt;
  return time;
}

// 1700000000.25
std::optional<int64_t> parse_fractional_seconds(std::string_view text) {
  const size_t point = text.find('.');
  if (point == std::string_view::npos || text.starts_with('-')) return std::nullopt;
  const auto seconds = parse_integer(text.substr(0, point));
  const auto fraction = parse_integer((std::string(text.substr(point + 1)) + "000").substr(0, 3));
  const bool plain = std::all_of(text.begin() + point + 1, text.end(), is_digit);
  const auto time = seconds && plain ? epoch_to_ms(*seconds, TimeFormat::epoch_s) : std::nullopt;
  return time ? std::optional(*time + *fraction) : std::nullopt;
}

std::optional<int64_t> parse_time(const Field& field, std::string_view text) {
  if (field.time_format == TimeFormat::pattern) {
    if (const auto time = field.time_pattern->parse(text)) return time;
    // A spreadsheet may have respelt it. Bare digits can only be meant for the pattern.
    return parse_integer(text) ? std::nullopt : parse_date(text);
  }
  if (text.size() >= 10 && text[4] == '-') return parse_date(text);
  if (field.time_format == TimeFormat::iso8601)
    return parse_integer(text) && text.size() != 8 && text.size() != 14 ? std::nullopt : parse_date(text);
  if (const auto count = parse_whole(text)) {
    const bool may_be_date =
        field.time_format == TimeFormat::automatic &&
        ((text.size() == 8 && parse_date(text)) || is_spreadsheet_day(static_cast<double>(*count)));
    return may_be_date ? std::nullopt : epoch_to_ms(*count, field.time_format);
  }
  const auto time = field.time_format == TimeFormat::epoch_s ? parse_fractional_seconds(text) : std::nullopt;
  return time ? time : parse_date(text);
}

std::string cure_for_time(std::string_view text) {
  if (is_spreadsheet_day(parse_number(text).value_or(0))) {
    return "it looks like a spreadsheet's count of days: format the column as dates, and export it again";
  }
  if (parse_integer(text)) {
    if ((text.size() == 8 || text.size() == 14) && parse_date(text)) {
      return fmt::format("it looks like a date: declare `format: {}`",
                         std::string_view("yyyyMMddHHmmss").substr(0, text.size()));
    }
    if (text.size() <= 10) return "it looks like seconds: declare `format: epoch_s`";
    if (text.size() <= 13) return "it looks like milliseconds: declare `format: epoch_ms`";
    if (text.size() <= 16) return "it looks like microseconds: declare `format: epoch_us`";
    return "for a unit finer than microseconds, declare `{type: int, increasing: true}`";
  }
  const size_t separator = text.find_first_of("/.-");
  if (separator != std::string_view::npos && separator > 0 && separator <= 2 && is_digit(text[0])) {
    return fmt::format(
        "day and month could be either way round: declare `format: dd{0}MM{0}yyyy{1}` or `format: "
        "MM{0}dd{0}yyyy{1}`",
        text[separator],
        std::string_view(" HH:mm:ss")
            .substr(0, std::min<size_t>(std::count(text.begin(), text.end(), ':'), 2) * 3 +
                           (text.find(':') == std::string_view::npos ? 0 : 3)));
  }
  return "declare its `format`: epoch_ms, epoch_s, epoch_us, iso8601 or a pattern such as yyyyMMddHHmmss";
}

BadValue unreadable(const Field& field, FieldId id, size_t record, std::string_view text) {
  std::string expected = field.type == FieldType::integer ? "an int"
                         : field.type == FieldType::time  ? "a time"
                                                          : "a number";
  if (field.type == FieldType::time && field.time_format != TimeFormat::automatic) {
    expected += fmt::format(" in the format {}",
                            field.time_pattern ? field.time_pattern->text() : name_of(field.time_format));
  }
  BadValue bad{record, id,
               fmt::format("`{}` is `{}`, which is not {}", field.name, abbreviate(text), expected),
               "correct the value, or declare the field as a string"};
  if (is_missing(text)) {
    bad.message = fmt::format("`{}` is {}, but every record needs {} there", field.name,
                              text.empty() ? "empty" : text, expected);
    bad.help = "a string may be empty: declare the field as one, or fill the value in";
  } else if (is_in_exponent_form(text)) {
    bad.help = "a spreadsheet has rounded it and digits are lost: export the column again as text";
  } else if (field.type == FieldType::time) {
    bad.help = cure_for_time(text);
  } else if (looks_like_float(text)) {
    bad.help = "write it without separators, or declare the field as a float or a string";
  }
  return bad;
}

// "1.2E+11": a spreadsheet's rendering of a long number. Ids such as "12E45" have no point and no sign.
bool is_rounded_id(std::string_view text) {
  return text.size() >= 7 && text[text.size() - 3] == '+' && text[text.size() - 4] == 'E' &&
         is_in_exponent_form(text);
}

// R writes a round number as 4.0128e+10 where that is shorter, and loses nothing. A program that rounds does
// it to every long number, so one written out in full nearby shows that this one is exact.
std::optional<int64_t> exact_in_exponent_form(std::string_view text,
                                              std::span<const std::string_view> column) {
  const double number = text.find("e+") != std::string_view::npos ? parse_number(text).value_or(0.5) : 0.5;
  if (number != std::floor(number) || std::abs(number) >= 1e15) return std::nullopt;
  const auto value = static_cast<int64_t>(number);
  const size_t digits = std::to_string(value).size();
  const auto is_in_full = [&](std::string_view other) {
    return other.size() >= digits && parse_integer(other);
  };
  return digits <= 6 || std::any_of(column.begin(), column.end(), is_in_full) ? std::optional(value)
                                                                              : std::nullopt;
}

// The general path, for any spelling. Returns false for a bad value.
[[gnu::noinline]] bool read_number(const Field& field, bool required, Column& column, size_t i,
                                   Arena& arena) {
  std::string_view text = trim(column.text[i]);
  if (is_missing(text)) {
    if (!required) column.text[i] = padded_empty();
    column.number[i] = 0;
    return !required;
  }
  const auto parse = [&] {
    return field.type == FieldType::time ? parse_time(field, text) : parse_whole(text);
  };
  std::optional<int64_t> value = parse();
  if (const auto exact = value ? std::nullopt : exact_in_exponent_form(text, column.text)) {
    text = write_decimal(*exact, 0, arena.allocate(kDecimalSlot));
    value = parse();
  }
  if (!value) return false;
  if (field.time_format == TimeFormat::epoch_us)
    column.microseconds[i] = parse_whole(text).value_or(*value * 1000);
  column.number[i] = *value;
  column.text[i] = write_decimal(*value, 0, arena.allocate(kDecimalSlot));
  return true;
}

void refuse_rounded_ids(const Field& field, FieldId id, const Records& records, BadValues& bad) {
  const std::vector<std::string_view>& texts = records.columns[id].text;
  for (size_t i = 0; i < records.size; ++i) {
    if (!is_rounded_id(texts[i])) continue;
    bad.push_back(unreadable(field, id, i, trim(texts[i])));
    bad.back().message =
        fmt::format("`{}` is `{}`, which is not a whole id", field.name, abbreviate(texts[i]));
  }
}

void read_floats(const Field& field, FieldId id, bool required, Records& records, BadValues& bad) {
  std::vector<std::string_view>& texts = records.columns[id].text;
  for (size_t i = 0, size = records.size; i < size; ++i) {
    if (looks_like_float(texts[i])) continue;
    texts[i] = trim(texts[i]);
    if (!required && is_missing(texts[i])) {
      texts[i] = padded_empty();
    } else if (!looks_like_float(texts[i]) && !is_infinite(texts[i])) {
      bad.push_back(unreadable(field, id, i, texts[i]));
    }
  }
}

}  // namespace

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 7> kSpellings{"", "NA", "N/A", "NULL", "\\N", "NaN", "None"};
  return text.size() <= 4 && (text.empty() || !is_digit(text[0])) &&
         std::any_of(kSpellings.begin(), kSpellings.end(),
                     [&](auto s) { return equal_ignoring_case(s, text); });
}

bool is_infinite(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return equal_ignoring_case(text, "Infinity") || equal_ignoring_case(text, "inf");
}

void Records::clear(size_t field_count) {
  size = 0;
  columns.resize(field_count);
  for (Column& column : columns) column.text.clear();
  arena.clear();
}

void Records::append(std::span<const std::string_view> values) {
  columns.resize(values.size());
  for (size_t id = 0; id < values.size(); ++id) columns[id].text.push_back(arena.copy(values[id]));
  ++size;
}

void Records::erase(std::span<const size_t> records) {
  for (Column& column : columns) {
    erase_at(column.text, records);
    erase_at(column.number, records);
    erase_at(column.microseconds, records);
  }
  size -= records.size();
}

void read_values(const Fields& fields, FieldId id, bool required, Records& records, BadValues& bad) {
  const Field& field = fields[id];
  Column& column = records.columns[id];
  const size_t size = records.size;
  if (field.type == FieldType::floating) return read_floats(field, id, required, records, bad);
  if (field.type == FieldType::string) {
    if (required) refuse_rounded_ids(field, id, records, bad);
    return;
  }

  column.number.resize(size);
  column.microseconds.resize(field.time_format == TimeFormat::epoch_us ? size : 0);
  const bool is_int = field.type == FieldType::integer;
  const bool in_ms = field.time_format == TimeFormat::automatic || field.time_format == TimeFormat::epoch_ms;
  const int64_t least = is_int ? 0 : kSecondsTo, most = is_int ? INT64_MAX : kImplausibleMs;
  const std::string_view* const texts = column.text.data();
  int64_t* const numbers = column.number.data();
  for (size_t i = 0; i < size; ++i) {
    int64_t value = 0;
    if (in_ms && read_plain_decimal(texts[i], value) && value >= least && value < most) {
      numbers[i] = value;  // And its text is right already.
    } else if (!read_number(field, required, column, i, records.arena)) {
      bad.push_back(unreadable(field, id, i, trim(column.text[i])));
    }
  }
}

}  // namespace hbplan
