#include <algorithm>

#include "base/units.h"
#include "spec/read_key.h"

namespace hbplan {
namespace {

constexpr size_t kMaxFields = 10'000;
constexpr int64_t kMaxValueBytes = kGiB;

std::optional<FieldType> read_type(const YamlValue& value) {
  // The names that SQL and Java have for the same types.
  static const std::unordered_map<std::string, FieldType> synonyms{
      {"integer", FieldType::integer}, {"long", FieldType::integer},     {"bigint", FieldType::integer},
      {"double", FieldType::floating}, {"decimal", FieldType::floating}, {"timestamp", FieldType::time},
      {"date", FieldType::time},       {"text", FieldType::string}};
  const auto synonym = synonyms.find(to_lower(value.span().text()));
  return synonym != synonyms.end() ? synonym->second : value.choice<FieldType>();
}

void read_time_format(const YamlValue& value, Field& field) {
  const std::optional<std::string> text = value.text();
  if (!text) return;
  const std::optional<TimeFormat> named = from_name<TimeFormat>(*text);
  if (!named) field.time_pattern = TimePattern::compile(*text);
  field.time_format = named.value_or(field.time_pattern ? TimeFormat::pattern : TimeFormat::automatic);
  if (named || field.time_pattern) return;
  value.reject(fmt::format("`{}` is not a time format", abbreviate(*text)),
               nearest_name(*text, kNames<TimeFormat>)
                   ? suggest(*text, kNames<TimeFormat>)
                   : "use epoch_ms, epoch_s, epoch_us, iso8601 or a pattern such as yyyy-MM-dd HH:mm:ss");
}

std::optional<int64_t> read_bound(const YamlValue& value, FieldType type) {
  if (type != FieldType::time) return value.integer();
  const std::optional<std::string> text = value.text();
  if (!text) return std::nullopt;
  std::optional<int64_t> time = parse_integer(*text);
  if (!time) time = parse_date(*text);
  if (time && *time >= kEarliestTime && *time <= kLatestTime) return time;
  value.reject(fmt::format("`{}` is not a time", abbreviate(*text)), "write a date such as 2026-01-01");
  return std::nullopt;
}

void read_string_facts(YamlSection& section, Field& field) {
  const std::optional<int64_t> length = section["length"].size();
  field.min_length = length ? length : section["min_length"].size(0);
  const YamlValue max_length = length ? section["length"] : section["max_length"];
  field.max_length = max_length.size();
  field.alphabet = section["alphabet"].choice<Alphabet>().value_or(Alphabet::text);
  field.prefix = section["prefix"].text().value_or("");
  if (field.min_length)
    field.min_length = std::clamp<int64_t>(*field.min_length, field.prefix.size(),
                                           std::max<int64_t>(kMaxValueBytes, field.prefix.size()));
  if (field.max_length > kMaxValueBytes)
    max_length.reject("no cell can be this large", "give a length of at most 1GB");
  if (field.max_length && *field.max_length < static_cast<int64_t>(field.shortest_text())) {
    max_length.reject(fmt::format("`{}` is at least {} bytes long", field.name, field.shortest_text()),
                      "raise the length");
  }
}

// Returns false if the type is unknown.
bool read_field(const YamlValue& value, Field& field) {
  std::optional<FieldType> type = FieldType::string;
  if (value.is(YamlNode::Kind::scalar)) {
    type = read_type(value);
    field.type = type.value_or(FieldType::string);
    return type.has_value();
  }
  value.section([&](YamlSection& section) {
    if (const YamlValue given = section["type"]) type = read_type(given);
    field.type = type.value_or(FieldType::string);
    const auto only_for = [&](bool applies, std::string_view types,
                              std::initializer_list<std::string_view> names) {
      for (const std::string_view name : names) {
        const YamlValue given = section[name];
        if (!given || applies || !type) continue;
        given.reject(
            fmt::format("`{}` is for {}, and `{}` has type {}", name, types, field.name, name_of(field.type)),
            "change the type, or remove the key");
      }
      return applies && type;
    };
    if (only_for(field.type == FieldType::time, "times", {"format"}))
      read_time_format(section["format"], field);
    if (only_for(field.type == FieldType::string, "strings",
                 {"length", "min_length", "max_length", "alphabet", "prefix"})) {
      read_string_facts(section, field);
    }
    if (only_for(field.is_number(), "ints and times", {"min", "max"})) {
      field.min = read_bound(section["min"], field.type);
      field.max = read_bound(section["max"], field.type);
      if (field.min && field.max && *field.min > *field.max)
        section["max"].reject("`max` is below `min`", "swap them");
    }
    field.increasing = section["increasing"].boolean();
    field.distinct = section["distinct"].integer(1);
    if (!only_for(field.type != FieldType::time, "strings and numbers", {"values"})) return;
    for (const YamlValue& item : section["values"].items()) {
      const bool is_int = field.type == FieldType::integer;
      if (const auto text = is_int ? std::nullopt : item.text()) field.values.push_back(*text);
      if (const auto number = is_int ? item.integer() : std::nullopt)
        field.values.push_back(std::to_string(*number));
    }
  });
  return type.has_value();
}

}  // namespace

FieldScope::FieldScope(const YamlValue& section, Fields& fields) : fields_(fields), declared_(section) {
  for (const YamlValue& entry : section.entries()) {
    if (fields.size() == kMaxFields) {
      entry.reject(fmt::format("there are more fields than the limit of {}", format_count(kMaxFields)),
                   "declare only those that the table stores");
      break;
    }
    ids_[entry.name()] = fields.size();
    fields.push_back({.name = entry.name(), .span = entry.name_span()});
    sound_.push_back(read_field(entry, fields.back()));
  }
}

std::optional<FieldId> FieldScope::find(const std::string& name, const YamlValue& where) {
  if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
  if (!declared_ && fields_.size() < kMaxFields) {
    fields_.push_back({.name = name, .span = where.span()});
    return ids_[name] = fields_.size() - 1;
  }
  const std::vector<std::string_view> names = field_names(fields_);
  where.reject(fmt::format("no field is named `{}`", abbreviate(name)),
               nearest_name(name, names) ? suggest(name, names) : "declare it under `fields`",
               "unknown-field");
  return std::nullopt;
}

std::optional<FieldId> FieldScope::find(const YamlValue& name) {
  const std::optional<std::string> text = name.text();
  return text ? find(*text, name) : std::nullopt;
}

std::vector<FieldId> FieldScope::find_all(const YamlValue& names) {
  std::vector<FieldId> ids;
  for (const YamlValue& name : names.items()) {
    const std::optional<FieldId> id = find(name);
    if (id && std::find(ids.begin(), ids.end(), *id) != ids.end()) {
      name.reject(fmt::format("`{}` is listed twice", fields_[*id].name), "remove one", "duplicate-key");
    } else if (id) {
      ids.push_back(*id);
    }
  }
  return ids;
}

}  // namespace hbplan
