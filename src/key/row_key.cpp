#include "key/row_key.h"

#include <algorithm>

#include "base/expect.h"

namespace hbplan {

std::vector<FieldId> KeyPart::inputs() const {
  return ask([](const auto& part) { return part.inputs(); });
}

PartFacts KeyPart::facts() const {
  return ask([](const auto& part) { return part.facts(); });
}

const FieldPart* KeyPart::value_of(FieldId field) const {
  const FieldPart* const shown = value();
  return shown != nullptr && shown->field == field ? shown : nullptr;
}

std::optional<int64_t> KeyPart::bucket_count() const {
  const PartFacts known = facts();
  if (known.salt_buckets > 0) return known.salt_buckets;
  if (known.hash_bits == 0 || known.hash_bits > kMostBucketBits) return std::nullopt;
  return int64_t{1} << known.hash_bits;
}

Buckets KeyPart::buckets() const {
  return ask([](const auto& part) { return part.list_buckets(); });
}

ByteSet KeyPart::bytes_held(const Fields& fields) const {
  return ask([&](const auto& part) { return part.bytes_held(fields); });
}

KeyPart KeyPart::with_defaults() const {
  return ask([&](const auto& part) { return KeyPart{part.with_defaults(), span}; });
}

size_t RowKey::next_varying(size_t start) const {
  while (start < parts.size() && parts[start].is_constant()) ++start;
  return std::min(start, parts.size());
}

const KeyPart& RowKey::lead_part() const {
  expect(!parts.empty());
  return parts[std::min(lead(), parts.size() - 1)];
}

Bytes RowKey::constant_prefix() const {
  Bytes prefix;
  for (size_t i = 0; i < lead(); ++i) {
    prefix += *parts[i].facts().constant + (i + 1 < parts.size() ? separator : "");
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
  return std::ranges::any_of(parts, [&](const KeyPart& part) { return part.value_of(field) != nullptr; });
}

}  // namespace hbplan
