#include "key/part_traits.h"

#include <algorithm>

#include "base/units.h"

namespace hbplan {
namespace {

Width exactly(size_t bytes) { return {bytes, bytes, bytes}; }

Width width_of(const FieldPart& part, const Field& field) {
  if (part.encoding != NumberEncoding::text) return exactly(part.encoding == NumberEncoding::int32 ? 4 : 8);
  if (part.pad.value_or(0) > 0) return exactly(*part.pad);
  if (part.prints_date()) {
    const size_t most = part.format->max_width();
    return {part.format->has_fixed_width() ? most : part.format->format(0).size(), most, most};
  }
  if (field.type == FieldType::time) {
    const auto width_at = [&](int64_t time) {
      return std::max(part.padded_width(), std::to_string(part.number_for(time)).size());
    };
    const size_t today = width_at(kPresentDayMs), earliest = width_at(field.min.value_or(kPresentDayMs));
    const bool passes_zero = !part.descending && field.min.value_or(0) < 0;
    return {passes_zero ? 1 : std::min(today, earliest), std::max(today, earliest), today};
  }
  if (!part.descending) return {field.shortest_text(), field.longest_text(), field.typical_text()};
  const size_t digits = std::to_string(part.minuend()).size();
  return {std::max<size_t>(part.padded_width(), 1), digits, digits};
}

std::string names_of(const std::vector<FieldId>& ids, const Fields& fields) {
  std::vector<std::string_view> names;
  for (const FieldId id : ids) names.push_back(fields[id].name);
  return join(names, ", ");
}

std::string describe(const FieldPart& part, const Field& field) {
  std::string text = field.name;
  if (part.truncate_ms > 0) text += " per " + format_duration(part.truncate_ms);
  if (part.format) text += " as " + part.format->text();
  if (part.unit != TimeUnit::ms) text += fmt::format(" in {}", name_of(part.unit));
  if (part.descending) text += " desc";
  if (part.encoding != NumberEncoding::text) text += fmt::format(" {}", name_of(part.encoding));
  if (part.pad.value_or(0) > 0) text += fmt::format(" pad {}", *part.pad);
  return part.reverse ? fmt::format("reverse({})", text) : text;
}

// The number that `bytes` starts with, the missing end of a shortened split point taken as zeros.
std::optional<int64_t> leading_number(ByteView bytes, const FieldPart& part, size_t width) {
  bytes = bytes.substr(0, width);
  if (part.encoding == NumberEncoding::text)
    return parse_integer(Bytes(bytes) + Bytes(width - bytes.size(), '0'));
  const uint64_t word = leading_word(bytes);
  if (part.encoding == NumberEncoding::int32) return static_cast<int32_t>(word >> 32);
  return static_cast<int64_t>(part.encoding == NumberEncoding::int64 ? word : word ^ (uint64_t{1} << 63));
}

}  // namespace

Width width_of(const KeyPart& part, const Fields& fields) {
  if (const auto* value = part.as<FieldPart>()) return width_of(*value, fields[value->field]);
  if (const auto* hash = part.as<HashPart>()) return exactly(hash->length);
  if (const auto* literal = part.as<LiteralPart>()) return exactly(literal->bytes.size());
  const SaltPart& salt = *part.as<SaltPart>();
  const size_t most = salt.bytes_of(salt.goes_negative() ? 1 - salt.buckets : salt.buckets - 1).size();
  return {salt.bytes_of(0).size(), most, most};
}

Width width_of(const RowKey& key, const Fields& fields) {
  Width total = exactly(key.parts.empty() ? 0 : key.separator.size() * (key.parts.size() - 1));
  for (const KeyPart& part : key.parts) {
    const Width width = width_of(part, fields);
    total.least += width.least;
    total.typical += width.typical;
    total.most = total.most && width.most ? std::optional(*total.most + *width.most) : std::nullopt;
  }
  return total;
}

SortOrder order_of(const FieldPart& part, const Fields& fields) {
  const Field& field = fields[part.field];
  if (part.reverse || field.type == FieldType::floating || (part.format && !part.format->keeps_order())) {
    return SortOrder::none;
  }
  if (!field.is_number() || part.prints_date()) return SortOrder::ascending;
  const SortOrder meant = part.descending ? SortOrder::descending : SortOrder::ascending;
  if (part.encoding == NumberEncoding::ordered_int64) return meant;
  if (part.encoding == NumberEncoding::text && !width_of(part, field).is_fixed()) return SortOrder::none;

  const bool is_time = field.type == FieldType::time;
  const int64_t first = part.number_for(field.min.value_or(is_time ? kPresentDayMs : 0));
  const int64_t last = part.number_for(field.max.value_or(field.min.value_or(is_time ? kPresentDayMs : 0)));
  if (first >= 0 && last >= 0) return meant;
  if (part.encoding != NumberEncoding::text) {
    // Long.MAX_VALUE minus a negative wraps to where it belongs; a plain negative sorts last.
    return (first < 0 && last < 0 && field.max) || (part.descending && !part.from) ? meant : SortOrder::none;
  }
  // Behind a minus sign the digits count the other way.
  if (part.descending && first < 0 && last < 0) return SortOrder::ascending;
  return SortOrder::none;
}

bool rises(const KeyPart& part, const Fields& fields) {
  const auto* value = part.as<FieldPart>();
  return value != nullptr && fields[value->field].rises() && !value->reverse;
}

std::vector<Bytes> buckets_of(const KeyPart& part) {
  std::vector<Bytes> values;
  if (const auto* salt = part.as<SaltPart>()) {
    for (int32_t bucket = salt->goes_negative() ? 1 - salt->buckets : 0; bucket < salt->buckets; ++bucket) {
      values.push_back(salt->bytes_of(bucket));
    }
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
  }
  const auto* hash = part.as<HashPart>();
  for (uint32_t value = 0; hash != nullptr && hash->bits() <= 16 && value >> hash->bits() == 0; ++value) {
    const std::string digits = fmt::format("{:0{}x}", value, hash->length);
    values.push_back(hash->encoding == HashEncoding::raw   ? big_endian(value, hash->length)
                     : hash->encoding == HashEncoding::hex ? digits
                                                           : to_upper(digits));
  }
  return values;
}

bool scatters(const KeyPart& part) {
  return part.as<HashPart>() != nullptr || part.as<SaltPart>() != nullptr ||
         (part.as<FieldPart>() != nullptr && part.as<FieldPart>()->reverse);
}

std::string describe(const KeyPart& part, const Fields& fields) {
  if (const auto* value = part.as<FieldPart>()) return describe(*value, fields[value->field]);
  if (const auto* literal = part.as<LiteralPart>())
    return fmt::format("'{}'", to_string_binary(literal->bytes));
  if (const auto* hash = part.as<HashPart>()) {
    return fmt::format("{}({})[{}{}]", name_of(hash->algorithm), names_of(hash->fields, fields), hash->length,
                       hash->encoding == HashEncoding::raw ? " raw" : "");
  }
  const SaltPart& salt = *part.as<SaltPart>();
  return fmt::format("{}({}) % {}",
                     salt.algorithm == SaltAlgorithm::murmur3 ? "salt" : name_of(salt.algorithm),
                     names_of(salt.fields, fields), salt.buckets);
}

std::string describe(const RowKey& key, const Fields& fields) {
  std::vector<std::string> parts;
  for (const KeyPart& part : key.parts) parts.push_back(describe(part, fields));
  return join(parts, ", ");
}

std::optional<std::string> decode_lead(ByteView key, const RowKey& row_key, const Fields& fields) {
  const Bytes prefix = row_key.constant_prefix();
  if (row_key.lead() == row_key.parts.size() || !key.starts_with(prefix) || key == prefix)
    return std::nullopt;
  const auto* part = row_key.parts[row_key.lead()].as<FieldPart>();
  if (part == nullptr || part->reverse || part->format) return std::nullopt;
  const Field& field = fields[part->field];
  const bool is_time = field.type == FieldType::time;
  if (!field.is_number() || (!is_time && !part->descending && part->encoding == NumberEncoding::text))
    return std::nullopt;

  std::optional<int64_t> value =
      leading_number(key.substr(prefix.size()), *part, width_of(*part, field).typical);
  if (!value || (part->descending && __builtin_sub_overflow(part->minuend(), *value, &*value)))
    return std::nullopt;
  if (!is_time) return std::to_string(*value);
  const double scale = part->unit == TimeUnit::s ? 1000 : part->unit == TimeUnit::us ? 0.001 : 1;
  const double time = static_cast<double>(*value) * scale;
  if (time < 0 || time > kLatestTime) return std::nullopt;
  return format_time(static_cast<int64_t>(time) / kSecondMs * kSecondMs);
}

}  // namespace hbplan
