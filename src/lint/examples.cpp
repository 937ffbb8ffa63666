#include "lint/examples.h"

#include <algorithm>

#include "base/units.h"
#include "key/key_encoder.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

constexpr size_t kMostValues = 200;

bool is_spelt_in(const Field& field, std::string_view text) {
  const ByteSet held = set_of(field.alphabet);
  return std::ranges::all_of(text, [&](char c) { return held[static_cast<uint8_t>(c)]; });
}

std::vector<int64_t> example_numbers(const Field& field) {
  std::vector<int64_t> numbers{-2, -1, 0};
  if (field.type == FieldType::time) {
    // These times cross a new year, month, day and noon, and the month and the hour go from one digit to two.
    const int64_t start = field.min.value_or(std::min(kExampleTime, field.max.value_or(kLatestTime)));
    numbers = {start - kDayMs};
    for (const int64_t hours : {0, 9, 10, 13, 8 * 24, 9 * 24, 30 * 24, 31 * 24, 250 * 24, 280 * 24, 365 * 24})
      numbers.push_back(start + hours * kHourMs);
  }
  for (int64_t power = 1; field.type != FieldType::time && power < INT64_MAX / 100; power *= 10)
    numbers.insert(numbers.end(), {power, 2 * power, 10 * power - 1});
  for (const std::optional<int64_t> bound : {field.min, field.max}) {
    if (bound) numbers.push_back(*bound);
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::vector<std::string> example_texts(const Field& field) {
  const size_t shortest = std::max(field.shortest_text(), field.prefix.size() + 1) - field.prefix.size();
  std::vector<std::string> texts;
  for (const char first : {'a', 'A', '1'}) {
    for (size_t length = shortest; length < shortest + 3 && length <= kMaxRowKeyBytes; ++length) {
      std::string& text = texts.emplace_back(field.prefix);
      for (size_t i = 0; i < length; ++i) text += static_cast<char>(first + i % 6);
    }
  }
  return texts;
}

// As a sample would spell it.
std::string spell(const Field& field, const std::string& value) {
  if (field.type != FieldType::time || value.empty()) return value;
  const int64_t time = parse_integer(value).value_or(0);
  if (field.time_pattern) return field.time_pattern->format(time);
  if (field.time_format == TimeFormat::iso8601) return format_time(time);
  if (field.time_format == TimeFormat::epoch_s) return std::to_string(time / kSecondMs);
  return field.time_format == TimeFormat::epoch_us ? value + "000" : value;
}

}  // namespace

bool admits(const Field& field, const std::string& value) {
  if (!field.values.empty()) return std::ranges::find(field.values, value) != field.values.end();
  if (field.type == FieldType::string) {
    return value.size() >= std::max<size_t>(field.shortest_text(), 1) &&
           value.size() <= field.longest_text().value_or(SIZE_MAX) && value.starts_with(field.prefix) &&
           is_spelt_in(field, std::string_view(value).substr(field.prefix.size()));
  }
  const std::optional<int64_t> number = parse_integer(value);
  return number && std::to_string(*number) == value && *number >= field.min.value_or(0) &&
         *number <= field.max.value_or(INT64_MAX) &&
         (field.type != FieldType::time || field.min || value.size() == field.shortest_text());
}

std::vector<std::string> example_values(const Field& field) {
  std::vector<std::string> values(field.values.begin(),
                                  field.values.begin() + std::min(field.values.size(), kMostValues));
  if (!values.empty()) {
    if (field.is_number())
      std::ranges::sort(values, {}, [](const std::string& v) { return parse_integer(v); });
    return values;
  }
  if (field.type == FieldType::string) {
    values = example_texts(field);
  } else {
    for (const int64_t number : example_numbers(field)) values.push_back(std::to_string(number));
  }
  std::erase_if(values, [&](const std::string& value) { return !admits(field, value); });
  return values;
}

std::vector<std::pair<std::string, std::string>> extension_pairs(const Field& field, const Bytes& between) {
  const std::vector<std::string> values = example_values(field);
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& value : values) {
    for (const std::string& longer : values) {
      if (longer != value && longer.starts_with(value + between)) pairs.emplace_back(value, longer);
    }
    // Free text is not suspected of holding its own separator.
    for (const char* more : {"1", "a", "A"}) {
      if (between.empty() && admits(field, value + more)) pairs.emplace_back(value, value + more);
    }
  }
  pairs.resize(std::min(pairs.size(), kMostValues));
  return pairs;
}

ExampleRecord::ExampleRecord(const Table& table) : table_(&table), values_(table.fields.size()) {
  for (const KeyPart& part : table.row_key.parts) {
    for (const FieldId id : part.inputs()) {
      const std::vector<std::string> values = example_values(table.fields[id]);
      const std::string usual = table.fields[id].type == FieldType::time ? std::to_string(kExampleTime) : "1";
      const bool prefers_usual = table.fields[id].is_number() && admits(table.fields[id], usual);
      values_[id] = values.empty() || prefers_usual ? usual : values[0];
    }
  }
}

ExampleRecord ExampleRecord::with(FieldId field, std::string value) const {
  ExampleRecord changed = *this;
  changed.values_[field] = std::move(value);
  return changed;
}

std::optional<Bytes> ExampleRecord::key() const {
  std::vector<std::string> spelt;
  for (FieldId id = 0; id < values_.size(); ++id) spelt.push_back(spell(table_->fields[id], values_[id]));
  try {
    return encode_one(table_->row_key, table_->fields,
                      std::vector<std::string_view>(spelt.begin(), spelt.end()));
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string ExampleRecord::describe(const std::vector<FieldId>& fields) const {
  std::vector<std::string> phrases;
  for (const FieldId id : fields) {
    const Field& field = table_->fields[id];
    const std::string& value = values_[id];
    phrases.push_back(fmt::format("{} {}", field.name,
                                  field.type == FieldType::time
                                      ? format_time(parse_integer(value).value_or(0))
                                  : field.type == FieldType::string ? '"' + abbreviate(value, 40) + '"'
                                                                    : value));
  }
  return join(phrases, ", ");
}

std::string show_key(ByteView key) { return fmt::format("`{}`", abbreviate(to_string_binary(key), 80)); }

std::string show_disorder(const Table& table, const FieldPart& part) {
  // Only this part's bytes are compared, so that a salt before it cannot change the order.
  const Table alone{.fields = table.fields, .row_key = {.parts = {{part}}}};
  const ExampleRecord base(table), lone(alone);
  const std::vector<std::string> values = example_values(table.fields[part.field]);
  const auto is_against = [&](const ExampleRecord& record, size_t i) {
    const auto low = record.with(part.field, values[i - 1]).key(),
               high = record.with(part.field, values[i]).key();
    return low && high && (part.descending ? *low < *high : *high < *low);
  };
  for (size_t i = 1; i < values.size() && table.fields[part.field].is_number(); ++i) {
    if (!is_against(lone, i) || !is_against(base, i)) continue;
    ExampleRecord first = base.with(part.field, values[i]), second = base.with(part.field, values[i - 1]);
    if (part.descending) std::swap(first, second);
    return fmt::format("{} ({}) sorts before {} ({})", show_key(*first.key()), first.describe({part.field}),
                       show_key(*second.key()), second.describe({part.field}));
  }
  return "";
}

}  // namespace hbplan
