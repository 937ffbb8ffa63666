#include "codegen/part_code.h"

#include <utf8.h>

#include <limits>

#include "base/expect.h"

namespace hbplan {

std::optional<std::string> binary_helper(const FieldPart& part) {
  if (!part.is_binary()) return std::nullopt;
  return std::string(name_of(part.encoding));
}

Code PartCode::write(size_t part, const FieldValues& values) const {
  expect(part < key_.parts.size());
  for (const FieldId field : key_.parts[part].inputs()) expect(values.contains(field));
  return std::visit([&](const auto& kind) { return write_kind(kind, values); }, key_.parts[part].kind);
}

Code PartCode::every_bucket(size_t part, const Code& variable) const {
  expect(part < key_.parts.size());
  const std::optional<Code> list =
      std::visit([&](const auto& kind) { return list_buckets(kind, variable); }, key_.parts[part].kind);
  expect(list.has_value());
  return *list;
}

Code PartCode::each_bucket(int64_t first, int64_t last, const Code& variable, const Code& bytes) const {
  return dialect_.call("each",
                       {std::to_string(first), std::to_string(last), "1", dialect_.lambda(variable, bytes)});
}

// Literals.

Code PartCode::write_kind(const LiteralPart& literal, const FieldValues&) const {
  return dialect_.bytes(literal.bytes);
}

std::optional<Code> PartCode::list_buckets(const LiteralPart&, const Code&) const { return std::nullopt; }

// Fields.

Code PartCode::milliseconds(FieldId field, const Code& ticks) const {
  return ticks_per_ms(fields_[field]) == 1 ? ticks : dialect_.floor_divide(ticks, 1000);
}

// The steps before the encoding. Gives the bytes of a date if the part prints one, and else a number.
Code PartCode::number_of(const FieldPart& part, Code value) const {
  const Field& field = fields_[part.field];
  const bool keeps_micros = ticks_per_ms(field) > 1 && part.unit == TimeUnit::us && part.truncate_ms == 0;
  if (!keeps_micros) value = milliseconds(part.field, value);
  if (part.truncate_ms > 0) value = dialect_.call("truncate", {value, dialect_.number(part.truncate_ms)});
  if (part.format) {
    value = dialect_.write_date(value, *part.format);
    if (part.prints_date()) return value;
    value = dialect_.call("number", {value});
  }
  switch (part.unit) {
    case TimeUnit::s: value = dialect_.floor_divide(value, 1000); break;
    case TimeUnit::us: value += keeps_micros ? "" : " * 1000"; break;
    case TimeUnit::ms: break;
  }
  if (!part.descending) return value;
  const Code difference = fmt::format("{} - {}", dialect_.number(part.minuend()), value);
  const bool may_overflow = field.type == FieldType::integer || part.minuend() > FieldPart().minuend();
  return may_overflow ? dialect_.overflowing(difference) : difference;
}

Code PartCode::padded_text(const FieldPart& part, const Code& value) const {
  const size_t width = part.padded_width();
  if (fields_[part.field].is_number() && !part.prints_date() && width > 0)
    return dialect_.call(part.pad ? "digits" : "countdown", {value, std::to_string(width)});
  const Code text = part.prints_date() ? value : dialect_.call("text", {value});
  return width > 0 ? dialect_.call("pad", {text, std::to_string(width)}) : text;
}

Code PartCode::write_kind(const FieldPart& part, const FieldValues& values) const {
  Code value = values.at(part.field);
  if (fields_[part.field].is_number()) value = number_of(part, value);
  const std::optional<std::string> binary = binary_helper(part);
  const Code bytes = binary ? dialect_.call(*binary, {value}) : padded_text(part, value);
  return part.reverse ? dialect_.call(binary ? "reverse_bytes" : "reverse", {bytes}) : bytes;
}

std::optional<Code> PartCode::list_buckets(const FieldPart&, const Code&) const { return std::nullopt; }

// Hashes. Each template has a helper of the algorithm's name, which gives the whole digest.

Code PartCode::hash_input(const std::vector<FieldId>& fields, const FieldValues& values) const {
  expect(!fields.empty());
  std::vector<Code> texts;
  for (const FieldId field : fields)
    texts.push_back(dialect_.call("text", {milliseconds(field, values.at(field))}));
  return texts.size() == 1 ? texts[0] : dialect_.call("join", texts);
}

Code PartCode::write_kind(const HashPart& hash, const FieldValues& values) const {
  const Code digest = dialect_.call(name_of(hash.algorithm), {hash_input(hash.fields, values)});
  const auto hex = [&] { return dialect_.call("hex", {digest, std::to_string(hash.length)}); };
  switch (hash.encoding) {
    case HashEncoding::hex: return hex();
    case HashEncoding::upper_hex: return dialect_.call("upper", {hex()});
    case HashEncoding::raw: break;
  }
  return dialect_.first_bytes(digest, hash.length);
}

std::optional<Code> PartCode::list_buckets(const HashPart& hash, const Code& variable) const {
  expect(hash.bits() <= 8);
  Code bytes = dialect_.call("in_hex", {variable, std::to_string(hash.length)});
  switch (hash.encoding) {
    case HashEncoding::hex: break;
    case HashEncoding::upper_hex: bytes = dialect_.call("upper", {bytes}); break;
    case HashEncoding::raw: bytes = dialect_.call("one_byte", {variable}); break;
  }
  return each_bucket(0, (1 << hash.bits()) - 1, variable, bytes);
}

// Salts.

Code PartCode::bucket_of(const SaltPart& salt, const FieldValues& values) const {
  const Code buckets = std::to_string(salt.buckets);
  switch (salt.algorithm) {
    case SaltAlgorithm::random: return dialect_.call("random_bucket", {buckets});
    case SaltAlgorithm::murmur3:
    case SaltAlgorithm::phoenix:
      return dialect_.call(fmt::format("{}_bucket", name_of(salt.algorithm)),
                           {hash_input(salt.fields, values), buckets});
    case SaltAlgorithm::java: break;
  }
  if (salt.fields.size() > 1 && !utf8::is_valid(key_.separator)) {
    throw Error(
        Finding{.span = key_.span,
                .message = "String.hashCode cannot read fields joined by a separator that is not UTF-8",
                .help = "salt one field, or use `algorithm: murmur3`"});
  }
  return dialect_.bucket_of(dialect_.call("java_hash", {hash_input(salt.fields, values)}), salt.buckets,
                            salt.sign);
}

Code PartCode::write_bucket(const SaltPart& salt, const Code& bucket) const {
  const Code width = std::to_string(salt.bytes_of(0).size());
  switch (salt.encoding) {
    case SaltEncoding::decimal: return dialect_.call("in_decimal", {bucket, width});
    case SaltEncoding::hex: return dialect_.call("in_hex", {bucket, width});
    case SaltEncoding::byte: break;
  }
  return dialect_.call("one_byte", {bucket});
}

Code PartCode::write_kind(const SaltPart& salt, const FieldValues& values) const {
  return write_bucket(salt, bucket_of(salt, values));
}

std::optional<Code> PartCode::list_buckets(const SaltPart& salt, const Code& variable) const {
  const int64_t last = salt.buckets - 1;
  // Math.abs leaves the least int negative, so that one hash can have a negative bucket. The list counts from
  // -1, and -1 stands for that bucket.
  const int32_t negative_bucket = std::numeric_limits<int32_t>::min() % salt.buckets;
  if (salt.algorithm == SaltAlgorithm::java && salt.sign == JavaSign::abs && negative_bucket != 0) {
    const Code bucket = dialect_.choose(variable + " < 0", std::to_string(negative_bucket), variable);
    return each_bucket(-1, last, variable, write_bucket(salt, bucket));
  }
  return each_bucket(salt.goes_negative() ? -last : 0, last, variable, write_bucket(salt, variable));
}

}  // namespace hbplan
