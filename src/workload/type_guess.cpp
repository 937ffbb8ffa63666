#include "workload/type_guess.h"

#include <algorithm>

#include "base/units.h"

namespace hbplan {
namespace {

// A bare number is taken for a time only from 1990 to 2050.
constexpr int64_t kEarliestLikely = 631'152'000'000, kLatestLikely = 2'524'608'000'000;

bool is_named_as_id(std::string_view name) {
  return name_has_word(name, {"id", "uid", "userid", "no", "nr", "number", "code", "key", "sku", "zip",
                              "phone", "imei", "account"});
}

bool is_named_as_time(std::string_view name) {
  return name_has_word(name, {"ts", "t", "time", "timestamp", "date", "datetime", "dt", "day", "at", "epoch",
                              "created", "updated", "when"});
}

Field time_field(std::string_view format) {
  const std::optional<TimeFormat> named = from_name<TimeFormat>(format);
  return {.type = FieldType::time,
          .time_format = named.value_or(TimeFormat::pattern),
          .time_pattern = named ? std::nullopt : TimePattern::compile(format)};
}

bool is_numeric_time(const Field& field) {
  if (field.time_pattern) return field.time_pattern->text().starts_with("yyyyMM");
  return field.type == FieldType::time && field.time_format != TimeFormat::iso8601;
}

std::vector<Field> candidates_for(std::string_view name) {
  std::vector<Field> fields{time_field("iso8601"), time_field("dd/MMM/yyyy:HH:mm:ss Z")};
  for (const std::string_view date : {"dd/MM/yyyy", "MM/dd/yyyy", "dd/MM/yy", "MM/dd/yy"}) {
    for (const std::string_view separator : {"/", ".", "-"}) {
      // Three pairs of digits may be a version, or start with the year.
      if (!date.ends_with("yyyy") && separator != "/") continue;
      for (const std::string_view clock :
           {"", " HH:mm", " HH:mm:ss", " HH:mm:ss.SSS", " hh:mm a", " hh:mm:ss a"})
        fields.push_back(time_field(replace_all(date, "/", separator).append(clock)));
    }
  }
  if (!is_named_as_id(name)) {
    for (const auto* format : {"yyyyMMddHHmmss", "epoch_ms", "epoch_us"})
      fields.push_back(time_field(format));
    // Numbers this short are as often something else.
    for (const auto* format : {"yyyyMMdd", "yyyyMMddHH", "yyyyMMddHHmm", "epoch_s"}) {
      if (is_named_as_time(name)) fields.push_back(time_field(format));
    }
  }
  fields.push_back({.type = FieldType::integer});
  fields.push_back({.type = FieldType::floating});
  return fields;
}

// The reader is lenient, since a spec has told it the type. A guess has to be stricter.
bool fits(const Field& field, std::span<const std::string_view> values) {
  Records records;
  records.size = values.size();
  records.columns.push_back({{values.begin(), values.end()}});
  BadValues bad;
  read_values({field}, 0, false, records, bad);
  if (!bad.empty()) return false;
  const auto all = [](const auto& items, const auto& test) {
    return std::all_of(items.begin(), items.end(), test);
  };
  if (field.type == FieldType::floating) {
    return all(values, [](std::string_view v) {
      return parse_number(v) || is_infinite(trim(v)) || parse_number(replace_all(v, ",", "."));
    });
  }
  if (is_numeric_time(field))
    return all(records.columns[0].number,
               [](int64_t t) { return t >= kEarliestLikely && t < kLatestLikely; });
  return field.type != FieldType::time ||
         all(values, [](std::string_view v) { return !parse_integer(trim(v)); });
}

// Where nearly all values are numbers or dates, the first that is not: often a total or a unit.
std::string find_odd_value(std::span<const std::string_view> values) {
  const auto is_odd = [](std::string_view value) {
    return !parse_number(trim(value)) && !parse_date(trim(value));
  };
  const auto odd = static_cast<size_t>(std::count_if(values.begin(), values.end(), is_odd));
  return odd > 0 && 10 * odd <= values.size()
             ? std::string(*std::find_if(values.begin(), values.end(), is_odd))
             : "";
}

}  // namespace

bool name_has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  std::string spaced = " ";
  for (size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && name[i - 1] >= 'a' && name[i] <= 'Z') spaced += ' ';
    spaced += is_letter(name[i]) ? name[i] : ' ';
  }
  spaced = to_lower(spaced) + ' ';
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return spaced.find(fmt::format(" {} ", word)) != std::string::npos;
  });
}

TypeGuess::TypeGuess(const std::string& name) : name_(name), candidates_(candidates_for(name)) {}

void TypeGuess::add(std::span<const std::string_view> values) {
  if (values.empty() || candidates_.empty()) return;
  has_values_ = true;
  // One value rules out most, and saves a message for each of the rest.
  std::erase_if(candidates_,
                [&](const Field& field) { return !fits(field, values.first(1)) || !fits(field, values); });
  if (candidates_.empty()) odd_value_ = find_odd_value(values);
  for (const std::string_view padded : values) {
    const std::string_view value = trim(padded);
    has_leading_zeros_ |=
        value.size() > 1 && (value[0] == '0' || value[0] == '+') && parse_integer(value).has_value();
    if (fraction_.empty() && (value.find_first_of(".,eE") != std::string_view::npos || is_infinite(value)))
      fraction_ = value;
  }
}

TypeGuess::Result TypeGuess::result(bool has_gaps) const {
  const auto string = [&](std::string reason) { return Result{{.name = name_}, std::move(reason)}; };
  const auto because_of = [&](std::string_view value) {
    return string("a string, since one value is " + abbreviate(value, 20));
  };
  if (!odd_value_.empty()) return because_of(odd_value_);
  if (!has_values_ || candidates_.empty()) return string("");
  Field field = candidates_[0];
  field.name = name_;
  if (field.time_pattern && field.time_pattern->text().starts_with("dd") && candidates_.size() > 1 &&
      candidates_[1].time_pattern && candidates_[1].time_pattern->text().starts_with("MM")) {
    Result unsure = string(fmt::format(
        "day and month could be either way round: declare `{{type: time, format: \"{}\"}}` or \"{}\"",
        field.time_pattern->text(), candidates_[1].time_pattern->text()));
    unsure.needs_choice = true;
    return unsure;
  }
  if (field.type == FieldType::time) return {field};
  if (has_leading_zeros_) return string("a string, to keep its leading zeros or plus signs");
  if (field.type == FieldType::floating && fraction_.empty())
    return string("a string, since it is too long for an int");
  if (!is_named_as_id(name_)) {
    // The reader takes "21.0" for an int, as pandas writes ids. A measure so written is not one.
    if (!fraction_.empty()) field.type = FieldType::floating;
    return {field};
  }
  if (field.type == FieldType::floating) return because_of(fraction_);
  if (has_gaps) return string("a string, since an int in a key cannot be missing");
  return {field};
}

}  // namespace hbplan
