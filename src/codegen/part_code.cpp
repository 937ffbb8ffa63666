#include "codegen/part_code.h"

#include <utf8.h>

#include <limits>

#include "codegen/date_patterns.h"
#include "key/part_traits.h"
#include "plan/part_order.h"

namespace hbplan {

int64_t PartCode::ticks_per_ms(FieldId field) const {
  return fields_[field].time_format == TimeFormat::epoch_us ? 1000 : 1;
}

Code PartCode::milliseconds(FieldId field, const Code& ticks) const {
  return ticks_per_ms(field) == 1 ? ticks : dialect_.either("Math.floorDiv({}, 1000)", "{} // 1000", ticks);
}

Code PartCode::value_of(FieldId id, const Code& parameter) const {
  const Field& field = fields_[id];
  if (!field.is_number()) return parameter;
  if (field.type == FieldType::integer) return dialect_.either("{}", "_long({})", parameter);
  if (field.time_format == TimeFormat::epoch_us) return dialect_.call("micros", {parameter});
  if (dialect_.is_java()) return parameter + ".toEpochMilli()";
  if (field.time_format == TimeFormat::epoch_s) return dialect_.call("from_seconds", {parameter});
  if (!field.time_pattern) return dialect_.call("millis", {parameter});
  const std::optional<std::string> pattern = strptime_pattern(*field.time_pattern);
  return pattern ? dialect_.call("from_pattern", {parameter, dialect_.string(*pattern)})
                 : dialect_.call("from_datetime", {parameter});
}

Code PartCode::number_of(const FieldPart& part, Code value) const {
  const bool keeps_ticks = ticks_per_ms(part.field) > 1 && part.unit == TimeUnit::us && part.truncate_ms == 0;
  if (!keeps_ticks) value = milliseconds(part.field, value);
  if (part.truncate_ms > 0) value = dialect_.call("truncate", {value, dialect_.number(part.truncate_ms)});
  if (part.format) {
    value = dialect_.call("date", {value, dialect_.string(dialect_.is_java() ? java_pattern(*part.format)
                                                                             : python_format(*part.format))});
    if (part.prints_date()) return value;
    value = dialect_.call("number", {value});
  }
  if (part.unit == TimeUnit::s) value = dialect_.either("Math.floorDiv({}, 1000)", "{} // 1000", value);
  if (part.unit == TimeUnit::us && !keeps_ticks) value += " * 1000";
  if (!part.descending) return value;
  const bool may_wrap =
      fields_[part.field].type == FieldType::integer || part.minuend() > FieldPart().minuend();
  return dialect_.either("{} - {}", may_wrap ? "_wrap({} - {})" : "{} - {}", dialect_.number(part.minuend()),
                         value);
}

Code PartCode::write_field(const FieldPart& part, Code value) const {
  const bool is_number = fields_[part.field].is_number();
  const size_t width = part.padded_width();
  if (is_number) value = number_of(part, value);
  if (part.encoding != NumberEncoding::text) {
    value = dialect_.call(name_of(part.encoding), {value});
    return part.reverse ? dialect_.call("reverse_bytes", {value}) : value;
  }
  if (is_number && !part.prints_date() && width > 0) {
    value = dialect_.call(part.pad ? "digits" : "countdown", {value, std::to_string(width)});
  } else {
    if (!part.prints_date()) value = dialect_.call("text", {value});
    if (width > 0) value = dialect_.call("pad", {value, std::to_string(width)});
  }
  return part.reverse ? dialect_.call("reverse", {value}) : value;
}

Code PartCode::bucket_of(const SaltPart& salt, const Code& input) const {
  const auto either = [&](std::string_view java, std::string_view python) {
    return dialect_.either(java, python, dialect_.call("java_hash", {input}), salt.buckets);
  };
  if (salt.algorithm == SaltAlgorithm::random)
    return dialect_.call("random_bucket", {std::to_string(salt.buckets)});
  if (salt.algorithm == SaltAlgorithm::java && salt.fields.size() > 1 && !utf8::is_valid(key_.separator)) {
    throw Error(
        Finding{.span = key_.span,
                .message = "String.hashCode cannot read fields joined by a separator that is not UTF-8",
                .help = "salt one field, or use `algorithm: murmur3`"});
  }
  if (salt.algorithm != SaltAlgorithm::java)
    return dialect_.call(fmt::format("{}_bucket", name_of(salt.algorithm)),
                         {input, std::to_string(salt.buckets)});
  switch (salt.sign) {
    case JavaSign::remainder: return either("{} % {}", "_remainder({}, {})");
    case JavaSign::abs: return either("Math.abs({}) % {}", "_remainder(_java_abs({}), {})");
    case JavaSign::mask: return either("({} & 0x7FFFFFFF) % {}", "({} & 0x7FFFFFFF) % {}");
    case JavaSign::floor_mod: return either("Math.floorMod({}, {})", "{} % {}");
    case JavaSign::as_unsigned: break;
  }
  return either("Integer.remainderUnsigned({}, {})", "({} & 0xFFFFFFFF) % {}");
}

Code PartCode::write_bucket(const SaltPart& salt, const Code& bucket) const {
  if (salt.encoding == SaltEncoding::byte) return dialect_.call("one_byte", {bucket});
  return dialect_.call(salt.encoding == SaltEncoding::hex ? "in_hex" : "in_decimal",
                       {bucket, std::to_string(salt.bytes_of(0).size())});
}

Code PartCode::write(size_t part, const std::map<FieldId, Code>& values) const {
  const KeyPart& definition = key_.parts[part];
  if (const auto* literal = definition.as<LiteralPart>()) return dialect_.bytes(literal->bytes);
  if (const auto* field = definition.as<FieldPart>()) return write_field(*field, values.at(field->field));
  std::vector<Code> texts;
  for (const FieldId field : definition.inputs())
    texts.push_back(dialect_.call("text", {milliseconds(field, values.at(field))}));
  const Code input = texts.size() == 1 ? texts[0] : dialect_.call("join", texts);
  if (const auto* salt = definition.as<SaltPart>()) return write_bucket(*salt, bucket_of(*salt, input));

  const HashPart& hash = *definition.as<HashPart>();
  const Code digest = dialect_.call(name_of(hash.algorithm), {input});
  if (hash.encoding == HashEncoding::raw)
    return dialect_.either("Bytes.head({}, {})", "{}[:{}]", digest, hash.length);
  const Code hex = dialect_.call("hex", {digest, std::to_string(hash.length)});
  return hash.encoding == HashEncoding::hex ? hex : dialect_.call("upper", {hex});
}

Code PartCode::every_bucket(size_t part, const Code& variable) const {
  const auto* hash = key_.parts[part].as<HashPart>();
  const SaltPart salt = hash == nullptr
                            ? *key_.parts[part].as<SaltPart>()
                            : SaltPart{.buckets = 1 << hash->bits(),
                                       .encoding = hash->encoding == HashEncoding::raw ? SaltEncoding::byte
                                                                                       : SaltEncoding::hex};
  int64_t first = salt.goes_negative() ? 1 - salt.buckets : 0;
  Code bucket = variable;
  const int32_t stray = std::numeric_limits<int32_t>::min() % salt.buckets;
  if (salt.algorithm == SaltAlgorithm::java && salt.sign == JavaSign::abs && stray != 0) {
    first = -1;
    bucket = dialect_.either("{0} < 0 ? {1} : {0}", "{1} if {0} < 0 else {0}", variable, stray);
  }
  Code bytes = write_bucket(salt, bucket);
  if (hash != nullptr && hash->encoding == HashEncoding::upper_hex) bytes = dialect_.call("upper", {bytes});
  return dialect_.call("each", {std::to_string(first), std::to_string(salt.buckets - 1), "1",
                                dialect_.either("{} -> {}", "lambda {}: {}", variable, bytes)});
}

bool PartCode::is_free_text(size_t part) const {
  const auto* value = key_.parts[part].as<FieldPart>();
  return value != nullptr && fields_[value->field].type == FieldType::string &&
         !ends_clearly(key_, fields_, part);
}

bool PartCode::can_split() const {
  bool end_is_open = false;  // Found only by counting back from the end of the key.
  for (size_t part = 0; part < key_.parts.size(); ++part) {
    if (width_of(key_.parts[part], fields_).is_fixed()) continue;
    if (end_is_open) return false;
    end_is_open =
        terminator_of(key_, part).empty() || (!is_free_text(part) && !ends_clearly(key_, fields_, part));
  }
  return true;
}

bool PartCode::may_split_wrongly() const {
  size_t texts = 0;
  for (size_t part = 0; part < key_.parts.size(); ++part) texts += is_free_text(part) ? 1 : 0;
  return texts > 1;
}

Code PartCode::pattern(size_t part) const {
  const Width width = width_of(key_.parts[part], fields_);
  const auto* value = key_.parts[part].as<FieldPart>();
  const bool is_decimal = value != nullptr && fields_[value->field].is_number() && !value->prints_date() &&
                          value->encoding == NumberEncoding::text;
  // Where separators alone mark the parts, a time from before 2001 or a negative number is read too.
  const bool is_marked = !key_.separator.empty() && !may_split_wrongly() &&
                         key_.separator.find_first_of("-0123456789") == Bytes::npos;
  if (width.is_fixed() && (!is_decimal || !is_marked || value->pad))
    return fmt::format("{}{{{}}}", is_decimal ? "[-0-9]" : ".", width.least);
  if (key_.parts[part].as<SaltPart>() != nullptr) return "-?[0-9a-f]+";
  return !is_decimal ? ".*?" : value->reverse ? "[0-9]+-?" : "-?[0-9]+";
}

std::optional<size_t> PartCode::source_of(FieldId field) const {
  std::optional<size_t> best;
  for (size_t part = 0; can_split() && part < key_.parts.size(); ++part) {
    const auto* value = key_.parts[part].as<FieldPart>();
    if (value == nullptr || value->field != field) continue;
    if (value->format && (!value->format->keeps_order() || !strptime_pattern(*value->format) || value->pad))
      continue;
    if (keeps_precision(*value, fields_)) return part;
    if (!best || value->resolution_ms() < key_.parts[*best].as<FieldPart>()->resolution_ms()) best = part;
  }
  return best;
}

Code PartCode::read(size_t part, Code bytes) const {
  const FieldPart& field = *key_.parts[part].as<FieldPart>();
  const bool is_binary = field.encoding != NumberEncoding::text;
  if (field.reverse) bytes = dialect_.call(is_binary ? "reverse_bytes" : "reverse", {bytes});
  if (!fields_[field.field].is_number()) return dialect_.either("Bytes.toString({})", "{}.decode()", bytes);

  Code value = bytes;
  if (!field.prints_date()) {
    value = dialect_.call(is_binary ? fmt::format("read_{}", name_of(field.encoding)) : "number", {bytes});
    if (field.descending)
      value = dialect_.either("({} - {})", "_wrap({} - {})", dialect_.number(field.minuend()), value);
    if (field.format) value = dialect_.call("in_decimal", {value, std::to_string(field.format->max_width())});
  }
  if (field.format) {
    value = dialect_.call("read_date",
                          {value, dialect_.string(dialect_.is_java() ? digit_layout(*field.format)
                                                                     : *strptime_pattern(*field.format))});
  }
  const int64_t ticks = ticks_per_ms(field.field);
  if (field.unit == TimeUnit::us)
    return ticks > 1 ? value : dialect_.either("{} / 1000", "{} // 1000", value);
  const int64_t scale = ticks * (field.unit == TimeUnit::s ? 1000 : 1);
  return scale == 1 ? value : fmt::format("{} * {}", value, scale);
}

}  // namespace hbplan
