#include "plan/part_order.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/units.h"
#include "key/part_traits.h"
#include "plan/query_plan.h"

namespace hbplan {
namespace {

constexpr int64_t kYear2000 = 946'684'800'000;
constexpr int64_t kYear2100 = 4'102'444'800'000;

bool none_starts_another(std::vector<Bytes> values, const Bytes& terminator) {
  for (Bytes& value : values) value += terminator;
  std::sort(values.begin(), values.end());
  const auto starts = [](const Bytes& a, const Bytes& b) { return a != b && b.starts_with(a); };
  return std::adjacent_find(values.begin(), values.end(), starts) == values.end();
}

// The value farthest from `inside`, towards `limit`, up to which `holds` is true.
template <typename Predicate>
int64_t farthest(int64_t inside, int64_t limit, Predicate holds) {
  if (holds(limit)) return limit;
  for (int64_t middle = std::midpoint(inside, limit); middle != inside; middle = std::midpoint(inside, limit))
    (holds(middle) ? inside : limit) = middle;
  return inside;
}

}  // namespace

Bytes terminator_of(const RowKey& key, size_t part) {
  Bytes terminator;
  while (++part < key.parts.size()) {
    terminator += key.separator;
    const Bytes* literal = key.parts[part].facts().constant;
    if (literal == nullptr) break;
    terminator += *literal;
  }
  return terminator;
}

bool ends_clearly(const RowKey& key, const Fields& fields, size_t part) {
  const KeyPart& definition = key.parts[part];
  if (width_of(definition, fields).is_fixed()) return true;
  const Bytes terminator = terminator_of(key, part);
  if ((set_of(terminator) & ~definition.bytes_held(fields)).any()) return true;
  const FieldPart* value = definition.value();
  if (value == nullptr) return none_starts_another(bucket_values(definition), terminator);
  const Field& field = fields[value->field];
  return !field.is_number() && !value->reverse && !field.values.empty() &&
         none_starts_another(field.values, terminator);
}

bool sorts_before_extensions(const RowKey& key, const Fields& fields, size_t part) {
  if (part + 1 == key.parts.size() || width_of(key.parts[part], fields).is_fixed()) return true;
  const Bytes terminator = terminator_of(key, part);
  return !terminator.empty() &&
         (key.parts[part].bytes_held(fields) & bytes_between(0, static_cast<uint8_t>(terminator[0]))).none();
}

bool keeps_precision(const FieldPart& part, const Fields& fields) {
  const Field& field = fields[part.field];
  if (field.time_format == TimeFormat::epoch_us && (part.unit != TimeUnit::us || part.truncate_ms > 0))
    return false;
  if (part.format && !part.format->keeps_order()) {
    const int64_t afternoon = kYear2000 + 400 * kDayMs + 36 * kDayMs + 15 * kHourMs;
    const std::optional<int64_t> read = part.format->parse(part.format->format(afternoon));
    if (!read || afternoon - *read >= part.format->resolution_ms()) return false;
  }
  const int64_t own = field.time_pattern                         ? field.time_pattern->resolution_ms()
                      : field.time_format == TimeFormat::epoch_s ? kSecondMs
                                                                 : 1;
  return own % part.resolution_ms() == 0;
}

bool holds_whole(const RowKey& key, const Fields& fields, FieldId field) {
  return std::ranges::any_of(key.parts, [&](const KeyPart& part) {
    const FieldPart* value = part.value_of(field);
    return value != nullptr && keeps_precision(*value, fields);
  });
}

std::pair<int64_t, int64_t> ordered_span(const FieldPart& part, const Fields& fields) {
  using Limits = std::numeric_limits<int64_t>;
  const Field& field = fields[part.field];
  const bool is_time = field.type == FieldType::time;
  std::pair span = is_time ? std::pair(kEarliestTime, kLatestTime) : std::pair(Limits::min(), Limits::max());
  if (part.format && part.format->text().find("yyyy") == std::string::npos) span = {kYear2000, kYear2100 - 1};
  const NumberCodec::Traits codec = part.codec();
  // Long.MAX_VALUE minus a negative number wraps round, to where it belongs.
  const bool wraps_into_place =
      codec.width == sizeof(int64_t) && !codec.sorts_negatives_first && part.descending && !part.from;
  if (part.prints_date() || wraps_into_place) return span;

  const int64_t usual = std::clamp(field.min.value_or(is_time ? kPresentDayMs : 0), span.first, span.second);
  const int64_t usual_number = part.number_for(usual);
  const auto width = [&](int64_t number) {
    return std::max(part.padded_width(), std::to_string(number).size());
  };
  const auto in_order = [&](int64_t value) {
    const int64_t number = part.number_for(value);
    const bool wrapped =
        number != usual_number && (number > usual_number) != ((value > usual) != part.descending);
    if (wrapped || number < codec.least || number > codec.greatest) return false;
    if (codec.sorts_negatives_first) return true;
    if ((number < 0) != (usual_number < 0)) return false;
    return part.is_binary() || width(number) == width(usual_number);
  };
  return {farthest(usual, span.first, in_order), farthest(usual, span.second, in_order)};
}

}  // namespace hbplan
