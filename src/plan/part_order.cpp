#include "plan/part_order.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/units.h"
#include "key/part_traits.h"
#include "plan/query_plan.h"

namespace hbplan {
namespace {

using ByteSet = std::bitset<256>;

constexpr std::string_view kDigits = "0123456789";
constexpr int64_t kYear2000 = 946'684'800'000;
constexpr int64_t kYear2100 = 4'102'444'800'000;

ByteSet set_of(ByteView bytes) {
  ByteSet set;
  for (const char byte : bytes) set.set(static_cast<uint8_t>(byte));
  return set;
}

ByteSet between(size_t first, size_t last) { return ByteSet().set() >> (255 - last + first) << first; }

ByteSet set_of(Alphabet alphabet) {
  const ByteSet digits = set_of(kDigits), lower = between('a', 'z'), upper = between('A', 'Z');
  switch (alphabet) {
    case Alphabet::digits: return digits;
    case Alphabet::lower: return lower;
    case Alphabet::upper: return upper;
    case Alphabet::letters: return lower | upper;
    case Alphabet::alphanumeric: return digits | lower | upper;
    case Alphabet::hex: return digits | between('a', 'f');
    case Alphabet::upper_hex: return digits | between('A', 'F');
    case Alphabet::uuid: return digits | between('a', 'f') | set_of("-");
    case Alphabet::text: break;
  }
  return between('\t', 0xF4);
}

ByteSet bytes_held(const FieldPart& part, const Field& field) {
  if (part.encoding != NumberEncoding::text) return ByteSet().set();
  if (part.prints_date()) {
    ByteSet held = set_of(kDigits);
    for (int64_t month = 0; month < 12; ++month)
      held |= set_of(part.format->format(month * (31 * kDayMs + 2 * kHourMs)));
    return held;
  }
  if (field.is_number()) return set_of(kDigits) | set_of(field.min.value_or(0) < 0 ? "-" : "");
  if (field.type == FieldType::floating) return set_of(kDigits) | set_of("+-.,eE");
  const ByteSet padding = set_of(part.padded_width() > 0 ? "0" : "");
  if (!field.values.empty()) return padding | set_of(join(field.values, ""));
  return padding | set_of(field.prefix) | set_of(field.alphabet);
}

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

ByteSet bytes_held(const KeyPart& part, const Fields& fields) {
  if (const auto* value = part.as<FieldPart>()) return bytes_held(*value, fields[value->field]);
  if (const auto* literal = part.as<LiteralPart>()) return set_of(literal->bytes);
  if (const auto* hash = part.as<HashPart>()) {
    if (hash->encoding == HashEncoding::raw) return ByteSet().set();
    return set_of(hash->encoding == HashEncoding::hex ? Alphabet::hex : Alphabet::upper_hex);
  }
  return set_of(join(bucket_values(part), ""));
}

Bytes terminator_of(const RowKey& key, size_t part) {
  Bytes terminator;
  while (++part < key.parts.size()) {
    terminator += key.separator;
    const auto* literal = key.parts[part].as<LiteralPart>();
    if (literal == nullptr) break;
    terminator += literal->bytes;
  }
  return terminator;
}

bool ends_clearly(const RowKey& key, const Fields& fields, size_t part) {
  const KeyPart& definition = key.parts[part];
  if (width_of(definition, fields).is_fixed()) return true;
  const Bytes terminator = terminator_of(key, part);
  if ((set_of(terminator) & ~bytes_held(definition, fields)).any()) return true;
  const auto* value = definition.as<FieldPart>();
  if (value == nullptr) return none_starts_another(bucket_values(definition), terminator);
  const Field& field = fields[value->field];
  return !field.is_number() && !value->reverse && !field.values.empty() &&
         none_starts_another(field.values, terminator);
}

bool sorts_before_extensions(const RowKey& key, const Fields& fields, size_t part) {
  if (part + 1 == key.parts.size() || width_of(key.parts[part], fields).is_fixed()) return true;
  const Bytes terminator = terminator_of(key, part);
  return !terminator.empty() &&
         (bytes_held(key.parts[part], fields) & between(0, static_cast<uint8_t>(terminator[0]))).none();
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

std::pair<int64_t, int64_t> ordered_span(const FieldPart& part, const Fields& fields) {
  using Limits = std::numeric_limits<int64_t>;
  const Field& field = fields[part.field];
  const bool is_time = field.type == FieldType::time;
  std::pair span = is_time ? std::pair(kEarliestTime, kLatestTime) : std::pair(Limits::min(), Limits::max());
  if (part.format && part.format->text().find("yyyy") == std::string::npos) span = {kYear2000, kYear2100 - 1};
  const bool wraps_into_place = part.encoding == NumberEncoding::int64 && part.descending && !part.from;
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
    if (wrapped) return false;
    if (part.encoding == NumberEncoding::ordered_int64) return true;
    if ((number < 0) != (usual_number < 0)) return false;
    if (part.encoding == NumberEncoding::text) return width(number) == width(usual_number);
    return part.encoding == NumberEncoding::int64 || number == static_cast<int32_t>(number);
  };
  return {farthest(usual, span.first, in_order), farthest(usual, span.second, in_order)};
}

}  // namespace hbplan
