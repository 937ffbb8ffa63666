#include "spec/read_key.h"

#include <algorithm>
#include <array>

#include "base/units.h"

namespace hbplan {
namespace {

constexpr size_t kMaxParts = 64;
constexpr int64_t kMaxBuckets = 65536;

void read_time_steps(YamlSection& section, FieldPart& part) {
  part.truncate_ms = section["truncate"].duration_ms().value_or(0);
  part.unit = section["unit"].choice<TimeUnit>().value_or(TimeUnit::ms);
  const YamlValue format = section["format"];
  const std::optional<std::string> pattern = format.text();
  if (!pattern) return;
  part.format = TimePattern::compile(*pattern);
  if (!part.format) {
    format.reject(fmt::format("`{}` is not a time pattern", abbreviate(*pattern)),
                  "use the letters yyyy, MM, dd, HH, mm, ss and SSS; for epoch seconds write `unit: s`");
  } else if (section["unit"]) {
    format.reject("`format` and `unit` cannot both be given", "remove one");
  } else if (!part.prints_date() && !parse_integer(part.format->format(kLatestTime))) {
    format.reject("a descending or binary time needs a pattern of digits only", "use one such as yyyyMMddHH");
  }
}

std::optional<FieldPart> read_field_steps(YamlSection& section, FieldScope& scope) {
  FieldPart part;
  const std::optional<FieldId> id = scope.find(section.required("field", "user_id"));
  const YamlValue pad = section["pad"], from = section["from"];
  part.pad = pad.integer(0, kMaxRowKeyBytes);
  part.reverse = section["reverse"].boolean().value_or(false);
  part.descending = section["descending"].boolean().value_or(false);
  part.from = from.integer(0);
  part.encoding = section["encoding"].choice<NumberEncoding>().value_or(NumberEncoding::text);
  read_time_steps(section, part);
  if (pad && part.is_binary()) pad.reject("a binary number has a fixed width already", "remove `pad`");
  if (from && !part.descending)
    from.reject("`from` is what `descending` subtracts from", "add `descending: true`, or remove it");
  if (!id || !scope.is_sound(*id)) return std::nullopt;

  const Field& field = scope[*id];
  const auto needs = [&](std::string_view step, bool used, bool possible, std::string_view types) {
    if (!used || possible) return;
    section[step].reject(
        fmt::format("`{}` needs {}, and `{}` has type {}", step, types, field.name, name_of(field.type)),
        fmt::format("declare `{}` as {} under `fields`", field.name, types));
  };
  needs("descending", part.descending, field.is_number(), "an int or a time");
  needs("encoding", part.is_binary(), field.is_number(), "an int or a time");
  for (const std::string_view step : {"format", "truncate", "unit"}) {
    needs(step, static_cast<bool>(section[step]), field.type == FieldType::time, "a time");
  }
  part.field = *id;
  return part;
}

std::vector<FieldId> read_inputs(const YamlValue& names, FieldScope& scope) {
  if (names && names.items().empty())
    names.reject(fmt::format("`{}` names no field", names.name()),
                 "list the fields that it reads, such as [user_id]");
  return scope.find_all(names);
}

std::optional<KeyPart> read_value(YamlSection& section, FieldScope& scope, ByteView /*separator*/) {
  std::optional<FieldPart> steps = read_field_steps(section, scope);
  return steps ? std::optional(KeyPart{std::move(*steps)}) : std::nullopt;
}

std::optional<KeyPart> read_literal(YamlSection& section, FieldScope& /*scope*/, ByteView /*separator*/) {
  return KeyPart{LiteralPart{section["literal"].bytes().value_or("")}};
}

std::optional<KeyPart> read_hash(YamlSection& section, FieldScope& scope, ByteView /*separator*/) {
  HashPart hash{read_inputs(section["hash"], scope)};
  hash.algorithm = section["algorithm"].choice<HashAlgorithm>().value_or(hash.algorithm);
  hash.encoding = section["encoding"].choice<HashEncoding>().value_or(hash.encoding);
  hash.length = section["length"].integer(1, static_cast<int64_t>(hash.max_length())).value_or(hash.length);
  return KeyPart{hash};
}

// String.hashCode is a sum of characters times powers of 31. Six digits, or any five bytes of
// UTF-8, keep it below 2^31.
bool is_short_for_java(const SaltPart& salt, ByteView separator, const FieldScope& scope) {
  size_t length = 0;
  bool is_digits = salt.fields.size() == 1;
  for (const FieldId id : salt.fields) {
    const Field& field = scope[id];
    if (!field.longest_text() || (field.type == FieldType::integer && !field.min)) return false;
    length += *field.longest_text() + (length > 0 ? separator.size() : 0);
    is_digits &=
        field.type == FieldType::integer || (field.alphabet == Alphabet::digits && field.prefix.empty());
  }
  return length <= (is_digits ? 6 : 5);
}

std::optional<KeyPart> read_salt(YamlSection& section, FieldScope& scope, ByteView separator) {
  SaltPart salt;
  salt.algorithm = section["algorithm"].choice<SaltAlgorithm>().value_or(salt.algorithm);
  const YamlValue inputs = section["salt"];
  if (salt.algorithm != SaltAlgorithm::random) salt.fields = read_inputs(inputs, scope);
  const bool is_phoenix = salt.algorithm == SaltAlgorithm::phoenix;
  salt.encoding =
      section["encoding"].choice<SaltEncoding>().value_or(is_phoenix ? SaltEncoding::byte : salt.encoding);
  const int64_t most = salt.encoding == SaltEncoding::byte ? 256 : kMaxBuckets;
  salt.buckets = static_cast<int32_t>(section.required("buckets", "16").integer(1, most).value_or(1));
  salt.pad = section["pad"].integer(0, 16);
  if (salt.algorithm == SaltAlgorithm::java) {
    // The ways to handle a negative hash differ for half of all values, so none is a safe default.
    salt.sign =
        section
            .required("sign", "remainder` for a plain `%`, or `sign: floor_mod`, `abs`, `mask` or `unsigned")
            .choice<JavaSign>()
            .value_or(salt.sign);
  } else if (const YamlValue sign = section["sign"]) {
    sign.reject("`sign` is for `algorithm: java`", "add that, or remove `sign`");
  }
  salt.has_short_input = is_short_for_java(salt, separator, scope);
  return KeyPart{salt};
}

// The word that names a kind in a part's map, and how the rest of that map is read.
struct KindReader {
  std::string_view name;
  std::optional<KeyPart> (*read)(YamlSection& section, FieldScope& scope, ByteView separator);
};
constexpr auto kKindReaders = std::to_array<KindReader>(
    {{"field", read_value}, {"hash", read_hash}, {"salt", read_salt}, {"literal", read_literal}});
static_assert(kKindReaders.size() == std::variant_size_v<decltype(KeyPart::kind)>);

// Allows for a misspelling of the kind, so that the map's other keys are judged as that kind's.
const KindReader& reader_for(YamlSection& section) {
  std::vector<std::string_view> kinds;
  for (const KindReader& reader : kKindReaders) kinds.push_back(reader.name);
  for (const bool exact : {true, false}) {
    for (const YamlValue& entry : section.entries()) {
      const auto kind = nearest_name(entry.name(), kinds);
      if (!kind || (exact && !equal_ignoring_case(entry.name(), *kind))) continue;
      if (*kind != "field") section.required(*kind, "...");
      return *std::ranges::find(kKindReaders, *kind, &KindReader::name);
    }
  }
  return kKindReaders[0];
}

std::optional<KeyPart> read_part(const YamlValue& value, FieldScope& scope, ByteView separator) {
  std::optional<KeyPart> part;
  if (value.is(YamlNode::Kind::map)) {
    value.section([&](YamlSection& section) { part = reader_for(section).read(section, scope, separator); });
  } else if (const std::optional<FieldId> id = scope.find(value)) {
    part = {FieldPart{*id}};
  }
  if (part) part->span = value.span();
  return part;
}

}  // namespace

std::optional<FieldPart> read_field_part(const YamlValue& value, FieldScope& scope) {
  std::optional<FieldPart> part;
  if (value.is(YamlNode::Kind::map)) {
    value.section([&](YamlSection& section) { part = read_field_steps(section, scope); });
  } else if (const std::optional<FieldId> id = scope.find(value)) {
    part = FieldPart{*id};
  }
  return part;
}

RowKey read_row_key(const YamlValue& value, FieldScope& scope) {
  RowKey key{.span = value.name_span()};
  const auto read_parts = [&](const YamlValue& parts) {
    const std::vector<YamlValue> items = parts.items();
    if (parts && (items.empty() || items.size() > kMaxParts)) {
      return parts.reject(fmt::format("a key has 1 to {} parts, not {}", kMaxParts, items.size()),
                          "list them, such as [user_id, ts]");
    }
    for (const YamlValue& item : items) {
      if (std::optional<KeyPart> part = read_part(item, scope, key.separator))
        key.parts.push_back(std::move(*part));
    }
  };
  if (!value.is(YamlNode::Kind::map)) {
    read_parts(value);
  } else {
    value.section([&](YamlSection& section) {
      key.separator = section["separator"].bytes().value_or("");
      read_parts(section.required("parts", "[user_id, ts]"));
    });
  }
  return key;
}

}  // namespace hbplan
