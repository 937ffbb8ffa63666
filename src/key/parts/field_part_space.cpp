// The bytes that a field part can have, from what the spec says of its field.
#include <algorithm>
#include <cmath>

#include "base/units.h"
#include "key/key_encoder.h"

namespace hbplan {
namespace {

constexpr int64_t kYear2100Ms = 4'102'444'800'000;
// Past this, a string's length no longer decides any split that people write.
constexpr size_t kLongestSpelt = 64;

Spellings number_choices(const FieldPart& part, const Field& field) {
  const bool is_time = field.type == FieldType::time;
  const size_t digits = part.padded_width();
  const WideInt limit = !part.is_binary() && digits > 0 && digits < 19 && !is_time
                            ? std::llround(std::pow(10.0L, digits)) - 1
                            : part.codec().greatest;
  // Ids that are reversed count up from zero; otherwise an int may be negative.
  WideInt low = is_time || part.reverse ? 0 : -limit - 1, high = is_time ? kYear2100Ms : limit;
  if (field.min) low = *field.min;
  if (field.max) high = *field.max;
  if (is_time) {
    low = part.number_for(static_cast<int64_t>(low));
    high = part.number_for(static_cast<int64_t>(high));
    if (part.format && !part.format->keeps_order()) low = -limit, high = limit;
  } else if (part.descending) {
    low = part.minuend() - low;
    high = part.minuend() - high;
  }
  if (low > high) std::swap(low, high);
  return codec_of(part.encoding).spell(low, high, digits);
}

Spellings date_choices(const TimePattern& format, size_t pad) {
  BytePattern pattern = pattern_of(Bytes(pad - std::min(pad, format.max_width()), '0'));
  for (const TimePattern::Token& token : format.tokens()) {
    BytePattern more = token.letter == 0 ? pattern_of(token.literal) : BytePattern(token.width, "09");
    if (token.letter == 'y' && token.width == 4) more[0] = "12";
    pattern.insert(pattern.end(), more.begin(), more.end());
  }
  return {{pattern, 1}};
}

Spellings listed_choices(const FieldPart& part, const Fields& fields) {
  FieldPart alone = part;
  alone.field = 0;
  const Fields only{fields[part.field]};
  Records records;
  for (const std::string_view value : only[0].values) records.append({&value, 1});
  BadValues bad;
  read_values(only, 0, true, records, bad);
  const RowKey key{{KeyPart{alone}}};
  KeyEncoder encoder(key, only);
  Spellings choices;
  for (const ByteView bytes : encoder.encode_part(0, records, 0, bad))
    choices.push_back({pattern_of(bytes), 1});
  return choices;
}

ByteRanges ranges_of(const Field& field) {
  return field.type == FieldType::floating ? "+9EEee" : ranges_of(field.alphabet);
}

bool is_free_text(const Field& field) {
  return field.type == FieldType::string && field.alphabet == Alphabet::text;
}

bool has_fixed_length(const Field& field) { return field.longest_text() == field.shortest_text(); }

// Whether each of a string's first characters is as likely as another.
bool is_even(const FieldPart& part, const Field& field) {
  const bool is_random = field.alphabet >= Alphabet::hex && !field.rises();
  return is_random || (part.reverse && field.alphabet == Alphabet::digits);
}

// The characters after the prefix that every value has. Of even ones with no stated length, take four to be
// there.
BytePattern opening_of(const FieldPart& part, const Field& field) {
  size_t length = field.shortest_text() - field.prefix.size();
  if (length == 0 && is_even(part, field) && !has_fixed_length(field)) length = 4;
  BytePattern pattern(std::min(length, is_free_text(field) ? 1 : kLongestSpelt), ranges_of(field));
  if (field.alphabet == Alphabet::uuid) {
    for (const size_t dash : {8, 13, 18, 23}) pattern[dash] = "--";
  }
  return pattern;
}

SpaceNode::Id spell_string(const FieldPart& part, const Field& field, SpaceBuilder& space,
                           SpaceNode::Id next) {
  const ByteRanges any_text = " ~\x80\xF4", set = ranges_of(field);
  const bool is_text = is_free_text(field), is_fixed = has_fixed_length(field);
  const bool is_padded = part.padded_width() > field.shortest_text();
  if (is_padded && !part.reverse)
    return space.repeat(is_text || !field.prefix.empty() ? any_text : set + "00--", next);
  // A reversed prefix, and the zeros that pad it, come after the characters that vary.
  if (part.reverse && (is_padded || !field.prefix.empty())) next = space.repeat(any_text, next);

  const size_t least = field.shortest_text() - field.prefix.size();
  const bool has_more = !is_fixed || is_text || least > kLongestSpelt;
  const SpaceNode::Id rest = has_more ? space.repeat(is_text ? any_text : set, next) : next;
  const BytePattern opening = opening_of(part, field);
  const bool may_be_empty = opening.empty() && !is_fixed;
  const SpaceNode::Id start = space.choose({{may_be_empty ? BytePattern{set} : opening, 1}}, part.reverse,
                                           !is_even(part, field), rest);
  if (may_be_empty) space.allow_jump(start, next);
  if (opening.size() > least) space.allow_jump(start, rest);
  return part.reverse ? start : space.spell(pattern_of(field.prefix), start);
}

}  // namespace

SpaceNode::Id FieldPart::spell(const Fields& all, SpaceBuilder& space, SpaceNode::Id next) const {
  const Field& source = all[field];
  if (!source.values.empty())
    return space.choose(listed_choices(*this, all), false, source.values.size() > 1, next);
  if (!source.is_number()) return spell_string(*this, source, space, next);
  if (!prints_date()) {
    const bool even = source.type == FieldType::integer && (reverse || (source.min && source.max));
    return space.choose(number_choices(*this, source), reverse, !even, next);
  }
  const bool digits_only = format->has_fixed_width() &&
                           format->text().find_first_of("aXZ") == std::string::npos &&
                           format->text().find("MMM") == std::string::npos;
  if (!digits_only) return space.repeat(" \xFF", next);
  return space.choose(date_choices(*format, padded_width()), reverse, true, next);
}

ByteSet FieldPart::bytes_held(const Fields& all) const {
  const Field& source = all[field];
  if (is_binary()) return ByteSet().set();
  if (prints_date()) {
    ByteSet held = set_of(Alphabet::digits);
    for (int64_t month = 0; month < 12; ++month)
      held |= set_of(format->format(month * (31 * kDayMs + 2 * kHourMs)));
    return held;
  }
  if (source.is_number()) return set_of(Alphabet::digits) | set_of(source.min.value_or(0) < 0 ? "-" : "");
  if (source.type == FieldType::floating) return set_of(Alphabet::digits) | set_of("+-.,eE");
  const ByteSet padding = set_of(padded_width() > 0 ? "0" : "");
  if (!source.values.empty()) return padding | set_of(join(source.values, ""));
  return padding | set_of(source.prefix) | set_of(source.alphabet);
}

}  // namespace hbplan
