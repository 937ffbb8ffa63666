#include "key/row_key.h"

#include <algorithm>
#include <limits>

#include "base/units.h"
#include "key/hashes.h"

namespace hbplan {

int64_t FieldPart::minuend() const {
  if (from) return *from;
  if (encoding == NumberEncoding::text) return 9'999'999'999'999;
  return encoding == NumberEncoding::int32 ? std::numeric_limits<int32_t>::max()
                                           : std::numeric_limits<int64_t>::max();
}

size_t FieldPart::padded_width() const {
  return pad.value_or(descending && encoding == NumberEncoding::text ? std::to_string(minuend()).size() : 0);
}

int64_t FieldPart::number_for(int64_t value) const {
  if (truncate_ms > 0) value = floor_divide(value, truncate_ms) * truncate_ms;
  if (format) value = parse_integer(format->format(value)).value_or(0);
  if (unit == TimeUnit::s) value = floor_divide(value, 1000);
  const uint64_t scaled = static_cast<uint64_t>(value) * (unit == TimeUnit::us ? 1000 : 1);
  return static_cast<int64_t>(descending ? static_cast<uint64_t>(minuend()) - scaled : scaled);
}

int64_t FieldPart::resolution_ms() const {
  return std::max({truncate_ms, format ? format->resolution_ms() : 1, unit == TimeUnit::s ? kSecondMs : 1});
}

size_t HashPart::max_length() const {
  const size_t bytes = algorithm == HashAlgorithm::murmur3    ? 4
                       : algorithm == HashAlgorithm::xxhash64 ? 8
                                                              : 16;
  return encoding == HashEncoding::raw ? bytes : 2 * bytes;
}

int32_t SaltPart::bucket_of(ByteView input) const {
  if (algorithm == SaltAlgorithm::murmur3) return unsigned_bucket(murmur3(input));
  if (algorithm == SaltAlgorithm::phoenix) return std::abs(java_bytes_hash(input) % buckets);
  const int32_t hash = java_string_hash(input);
  switch (sign) {
    case JavaSign::remainder: return hash % buckets;
    // Math.abs leaves the least int negative.
    case JavaSign::abs:
      return (hash == std::numeric_limits<int32_t>::min() ? hash : std::abs(hash)) % buckets;
    case JavaSign::mask: return (hash & 0x7FFFFFFF) % buckets;
    case JavaSign::floor_mod: return (hash % buckets + buckets) % buckets;
    case JavaSign::as_unsigned: break;
  }
  return unsigned_bucket(hash);
}

Bytes SaltPart::bytes_of(int32_t bucket) const {
  if (encoding == SaltEncoding::byte) return big_endian(bucket, 1);
  const auto text = [&](int32_t value, size_t width) {
    width = std::max<size_t>(width, 1);
    return encoding == SaltEncoding::hex ? fmt::format("{:0{}x}", value, width)
                                         : fmt::format("{:0{}}", value, width);
  };
  return text(bucket, pad ? *pad : text(buckets - 1, 1).size());
}

std::vector<FieldId> KeyPart::inputs() const {
  if (const auto* part = as<FieldPart>()) return {part->field};
  if (const auto* part = as<HashPart>()) return part->fields;
  if (const auto* part = as<SaltPart>()) return part->fields;
  return {};
}

size_t RowKey::lead() const {
  return std::find_if(parts.begin(), parts.end(), [](const KeyPart& p) { return !p.as<LiteralPart>(); }) -
         parts.begin();
}

Bytes RowKey::constant_prefix() const {
  Bytes prefix;
  for (size_t i = 0; i < lead(); ++i) {
    prefix += parts[i].as<LiteralPart>()->bytes + (i + 1 < parts.size() ? separator : "");
  }
  return prefix;
}

bool RowKey::reads(FieldId field) const {
  return std::any_of(parts.begin(), parts.end(), [&](const KeyPart& part) {
    const std::vector<FieldId> inputs = part.inputs();
    return std::find(inputs.begin(), inputs.end(), field) != inputs.end();
  });
}

bool RowKey::holds(FieldId field) const {
  return std::any_of(parts.begin(), parts.end(), [&](const KeyPart& part) {
    return part.as<FieldPart>() != nullptr && part.as<FieldPart>()->field == field;
  });
}

}  // namespace hbplan
