#include "key/part_traits.h"

#include <algorithm>

#include "base/units.h"

namespace hbplan {
namespace {

// The order of a number of fixed width, which depends on the signs that its declared range gives it.
SortOrder order_over_range(const FieldPart& part, const Field& field, SortOrder meant) {
  const bool is_time = field.type == FieldType::time;
  const int64_t first = part.number_for(field.min.value_or(is_time ? kPresentDayMs : 0));
  const int64_t last = part.number_for(field.max.value_or(field.min.value_or(is_time ? kPresentDayMs : 0)));
  if (first >= 0 && last >= 0) return meant;
  if (part.is_binary()) {
    // Long.MAX_VALUE minus a negative wraps to where it belongs; a plain negative sorts last.
    return (first < 0 && last < 0 && field.max) || (part.descending && !part.from) ? meant : SortOrder::none;
  }
  // Behind a minus sign the digits count the other way.
  if (part.descending && first < 0 && last < 0) return SortOrder::ascending;
  return SortOrder::none;
}

}  // namespace

Width width_of(const KeyPart& part, const Fields& fields) {
  return part.ask([&](const auto& kind) { return kind.width(fields); });
}

Width width_of(const RowKey& key, const Fields& fields) {
  Width total = Width::exactly(key.parts.empty() ? 0 : key.separator.size() * (key.parts.size() - 1));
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
  if (part.codec().sorts_negatives_first) return meant;
  if (!part.width(fields).is_fixed()) return SortOrder::none;
  return order_over_range(part, field, meant);
}

bool rises(const KeyPart& part, const Fields& fields) {
  const FieldPart* value = part.value();
  return value != nullptr && fields[value->field].rises() && !value->reverse;
}

std::vector<Bytes> buckets_of(const KeyPart& part, RareBuckets rare) {
  Buckets buckets = part.buckets();
  std::vector<Bytes> values = std::move(buckets.intended);
  values.insert(values.end(), buckets.negative.begin(), buckets.negative.end());
  if (rare == RareBuckets::included) values.insert(values.end(), buckets.rare.begin(), buckets.rare.end());
  if (!std::ranges::is_sorted(values)) std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

bool scatters(const KeyPart& part) {
  const PartFacts facts = part.facts();
  return facts.hash_bits > 0 || facts.salt_buckets > 0 || (facts.value != nullptr && facts.value->reverse);
}

std::string describe(const KeyPart& part, const Fields& fields) {
  return part.ask([&](const auto& kind) { return kind.describe(fields); });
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
  const FieldPart* part = row_key.lead_part().value();
  if (part == nullptr || part->reverse || part->format) return std::nullopt;
  const Field& field = fields[part->field];
  const bool is_time = field.type == FieldType::time;
  if (!field.is_number() || (!is_time && !part->descending && !part->is_binary())) return std::nullopt;

  std::optional<int64_t> value =
      codec_of(part->encoding).decode(key.substr(prefix.size()), part->width(fields).typical);
  if (!value || (part->descending && __builtin_sub_overflow(part->minuend(), *value, &*value)))
    return std::nullopt;
  if (!is_time) return std::to_string(*value);
  const double scale = part->unit == TimeUnit::s ? 1000 : part->unit == TimeUnit::us ? 0.001 : 1;
  const double time = static_cast<double>(*value) * scale;
  if (time < 0 || time > kLatestTime) return std::nullopt;
  return format_time(static_cast<int64_t>(time) / kSecondMs * kSecondMs);
}

}  // namespace hbplan
