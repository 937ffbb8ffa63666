#include "codegen/parse_code.h"

#include "base/expect.h"
#include "codegen/part_code.h"
#include "key/part_traits.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

std::string any_bytes(size_t count) { return fmt::format(".{{{}}}", count); }

bool can_read_back(const FieldPart& part) {
  return !part.format || (part.format->keeps_order() && is_readable(*part.format) && !part.pad);
}

}  // namespace

// Text that may hold the bytes that end its part.
bool ParseCode::is_free_text(size_t part) const {
  const FieldPart* stored = key_.parts[part].value();
  return stored != nullptr && fields_[stored->field].type == FieldType::string &&
         !ends_clearly(key_, fields_, part);
}

bool ParseCode::can_split() const {
  // A part with no end mark can still be found by counting back from the end of the key, but only if all the
  // parts after it have a fixed width.
  bool has_unmarked_end = false;
  for (size_t part = 0; part < key_.parts.size(); ++part) {
    if (width_of(key_.parts[part], fields_).is_fixed()) continue;
    if (has_unmarked_end) return false;
    has_unmarked_end =
        terminator_of(key_, part).empty() || (!is_free_text(part) && !ends_clearly(key_, fields_, part));
  }
  return true;
}

bool ParseCode::may_split_wrongly() const {
  size_t texts = 0;
  for (size_t part = 0; part < key_.parts.size(); ++part) texts += is_free_text(part) ? 1 : 0;
  return texts > 1;
}

std::string ParseCode::pattern(size_t part) const {
  expect(part < key_.parts.size());
  return std::visit([&](const auto& kind) { return pattern_of(kind, part); }, key_.parts[part].kind);
}

std::string ParseCode::pattern_of(const FieldPart& part, size_t position) const {
  const Width width = width_of(key_.parts[position], fields_);
  const bool is_decimal = fields_[part.field].is_number() && !part.prints_date() && !binary_helper(part);
  if (!is_decimal) return width.is_fixed() ? any_bytes(width.least) : ".*?";
  // Where separators are enough to find the parts, a number may have any width. So a negative number can be
  // read too, and a time before 2001, which has fewer than 13 digits.
  const bool separators_suffice = !key_.separator.empty() && !may_split_wrongly() &&
                                  key_.separator.find_first_of("-0123456789") == Bytes::npos;
  if (width.is_fixed() && (part.pad || !separators_suffice)) return fmt::format("[-0-9]{{{}}}", width.least);
  return part.reverse ? "[0-9]+-?" : "-?[0-9]+";
}

std::string ParseCode::pattern_of(const HashPart& hash, size_t) const { return any_bytes(hash.length); }

std::string ParseCode::pattern_of(const SaltPart&, size_t position) const {
  const Width width = width_of(key_.parts[position], fields_);
  return width.is_fixed() ? any_bytes(width.least) : "-?[0-9a-f]+";
}

std::string ParseCode::pattern_of(const LiteralPart& literal, size_t) const {
  std::string text;
  for (const char c : literal.bytes)
    text +=
        is_letter(c) || is_digit(c) ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<uint8_t>(c));
  return text;
}

std::optional<ParseCode::Origin> ParseCode::origin_of(FieldId field) const {
  if (!can_split()) return std::nullopt;
  std::optional<Origin> best;
  for (size_t position = 0; position < key_.parts.size(); ++position) {
    const FieldPart* part = key_.parts[position].value_of(field);
    if (part == nullptr || !can_read_back(*part)) continue;
    if (keeps_precision(*part, fields_)) return Origin{position, part};
    if (!best || part->resolution_ms() < best->part->resolution_ms()) best = {position, part};
  }
  return best;
}

// Undoes the encoding and `descending`.
Code ParseCode::read_number(const FieldPart& part, const Code& bytes) const {
  const std::optional<std::string> binary = binary_helper(part);
  const Code number = dialect_.call(binary ? "read_" + *binary : "number", {bytes});
  return part.descending
             ? dialect_.overflowing_operand(fmt::format("{} - {}", dialect_.number(part.minuend()), number))
             : number;
}

// Undoes `unit`.
Code ParseCode::to_ticks(const FieldPart& part, const Code& number) const {
  int64_t scale = ticks_per_ms(fields_[part.field]);
  switch (part.unit) {
    case TimeUnit::us: return scale > 1 ? number : dialect_.exact_divide(number, 1000);
    case TimeUnit::s: scale *= 1000; break;
    case TimeUnit::ms: break;
  }
  return scale == 1 ? number : fmt::format("{} * {}", number, scale);
}

Code ParseCode::read(const Origin& origin, const Code& parts) const {
  const FieldPart& part = *origin.part;
  expect(can_read_back(part));
  Code bytes = fmt::format("{}[{}]", parts, origin.position);
  if (part.reverse) bytes = dialect_.call(binary_helper(part) ? "reverse_bytes" : "reverse", {bytes});
  if (!fields_[part.field].is_number()) return dialect_.decode_utf8(bytes);
  if (!part.format) return to_ticks(part, read_number(part, bytes));
  if (!part.prints_date())
    bytes = dialect_.call("in_decimal", {read_number(part, bytes), std::to_string(part.format->max_width())});
  return to_ticks(part, dialect_.read_date(bytes, *part.format));
}

}  // namespace hbplan
