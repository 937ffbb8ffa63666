// The piece of the key space that each kind of part spells. Built from the last part to the first.
#include <algorithm>
#include <cmath>
#include <limits>

#include "key/key_encoder.h"
#include "key/key_space.h"

namespace hbplan {
namespace {

using Node = KeySpace::Node;
using NodeId = KeySpace::NodeId;
using Wide = __int128_t;

// The bytes possible at one place, as pairs of first and last: "09af" is the hex digits.
using ByteSet = std::string;
using Pattern = std::vector<ByteSet>;

constexpr int64_t kYear2100 = 4'102'444'800'000;
// Past this, a string's length no longer decides any split that people write.
constexpr size_t kLongestSpelt = 64;

ByteSet any_byte() { return {'\x00', '\xFF'}; }

Pattern pattern_of(ByteView bytes) {
  Pattern pattern;
  for (const char byte : bytes) pattern.push_back({byte, byte});
  return pattern;
}

ByteSet bytes_of(Alphabet alphabet) {
  switch (alphabet) {
    case Alphabet::digits: return "09";
    case Alphabet::lower: return "az";
    case Alphabet::upper: return "AZ";
    case Alphabet::letters: return "AZaz";
    case Alphabet::alphanumeric: return "09AZaz";
    case Alphabet::upper_hex: return "09AF";
    case Alphabet::hex:
    case Alphabet::uuid: return "09af";
    case Alphabet::text: break;
  }
  return " ~\xC2\xF4";  // Printable ASCII, or the first byte of a longer character.
}

struct Choice {
  Pattern pattern;
  double weight;
};
using Choices = std::vector<Choice>;

// Adds patterns for the numbers from `low` to `high`, each of weight `each`, as `width` digits after
// `before`.
void add_numbers(Wide low, Wide high, int base, size_t width, const Pattern& before, double each,
                 Choices& out) {
  const auto digits = [&](Wide first, Wide last) -> ByteSet {
    const auto symbol = [&](Wide d) {
      return static_cast<char>(base == 256 ? d : d < 10 ? '0' + d : 'a' + d - 10);
    };
    if (base == 16 && first < 10 && last >= 10) return {symbol(first), '9', 'a', symbol(last)};
    return {symbol(first), symbol(last)};
  };
  while (low <= high) {
    // The largest aligned block that starts at `low`: fixed digits, one digit range, then free digits.
    Wide unit = 1;
    size_t free = 0;
    for (; free + 1 < width && low % (unit * base) == 0 && low + unit * base - 1 <= high; ++free)
      unit *= base;
    const Wide first = low / unit % base;
    const Wide count = std::min<Wide>(base - first, (high - low + 1) / unit);
    Pattern pattern(free, digits(0, base - 1));
    pattern.push_back(digits(first, first + count - 1));
    for (Wide rest = low / unit / base; pattern.size() < width; rest /= base)
      pattern.push_back(digits(rest % base, rest % base));
    pattern.insert(pattern.end(), before.rbegin(), before.rend());
    std::reverse(pattern.begin(), pattern.end());
    out.push_back({std::move(pattern), each * static_cast<double>(count * unit)});
    low += count * unit;
  }
}

// As printf would write them, zero-padded to `pad`.
void add_text_numbers(Wide low, Wide high, int base, size_t pad, double each, Choices& out) {
  const auto by_width = [&](Wide least, Wide most, ByteView sign) {
    Wide from = 0, to = base;
    for (size_t width = 1; from <= most; ++width, from = to, to *= base) {
      const size_t zeros = pad - std::min(pad, width + sign.size());
      add_numbers(std::max(least, from), std::min(most, to - 1), base, width,
                  pattern_of(Bytes(sign) + Bytes(zeros, '0')), each, out);
    }
  };
  if (low < 0) by_width(std::max<Wide>(-high, 1), -low, "-");
  if (high >= 0) by_width(std::max<Wide>(low, 0), high, "");
}

void add_binary_numbers(Wide low, Wide high, size_t width, double each, Choices& out) {
  const Wide modulus = Wide{1} << (8 * width);
  add_numbers(low + modulus, std::min<Wide>(high, -1) + modulus, 256, width, {}, each, out);
  add_numbers(std::max<Wide>(low, 0), std::min(high, modulus - 1), 256, width, {}, each, out);
}

Choices number_choices(const FieldPart& part, const Field& field) {
  const bool is_time = field.type == FieldType::time;
  const bool is_text = part.encoding == NumberEncoding::text;
  const Wide limit = part.encoding == NumberEncoding::int32 ? std::numeric_limits<int32_t>::max()
                     : is_text && part.padded_width() > 0 && part.padded_width() < 19 && !is_time
                         ? std::llround(std::pow(10.0L, part.padded_width())) - 1
                         : std::numeric_limits<int64_t>::max();
  // Ids that are reversed count up from zero; otherwise an int may be negative.
  Wide low = is_time || part.reverse ? 0 : -limit - 1, high = is_time ? kYear2100 : limit;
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

  Choices choices;
  if (is_text) {
    add_text_numbers(low, high, 10, part.padded_width(), 1, choices);
  } else {
    const Wide shift = part.encoding == NumberEncoding::ordered_int64 ? Wide{1} << 63 : 0;
    add_binary_numbers(low + shift, high + shift, part.encoding == NumberEncoding::int32 ? 4 : 8, 1, choices);
  }
  return choices;
}

Choices date_choices(const TimePattern& format, size_t pad) {
  Pattern pattern = pattern_of(Bytes(pad - std::min(pad, format.max_width()), '0'));
  for (const TimePattern::Token& token : format.tokens()) {
    Pattern more = token.letter == 0 ? pattern_of(token.literal) : Pattern(token.width, "09");
    if (token.letter == 'y' && token.width == 4) more[0] = "12";
    pattern.insert(pattern.end(), more.begin(), more.end());
  }
  return {{pattern, 1}};
}

Choices listed_choices(const FieldPart& part, const Fields& fields) {
  FieldPart alone = part;
  alone.field = 0;
  const Fields only{fields[part.field]};
  Records records;
  for (const std::string_view value : only[0].values) records.append({&value, 1});
  BadValues bad;
  read_values(only, 0, true, records, bad);
  const RowKey key{{KeyPart{alone}}};
  KeyEncoder encoder(key, only);
  Choices choices;
  for (const ByteView bytes : encoder.encode_part(0, records, 0, bad))
    choices.push_back({pattern_of(bytes), 1});
  return choices;
}

Choices salt_choices(const SaltPart& salt) {
  Choices choices;
  const auto add = [&](int low, int high, double each) {
    if (salt.encoding == SaltEncoding::byte) return add_binary_numbers(low, high, 1, each, choices);
    add_text_numbers(low, high, salt.encoding == SaltEncoding::hex ? 16 : 10, salt.bytes_of(0).size(), each,
                     choices);
  };
  // Half of Java's hashes are negative, and both halves give bucket 0.
  add(0, salt.buckets - 1, 1);
  if (salt.goes_negative()) add(1 - salt.buckets, 0, 1);
  return choices;
}

class Builder {
 public:
  Builder(const Fields& fields, std::vector<Node>& nodes) : fields_(fields), nodes_(nodes) {
    nodes_.emplace_back();
  }

  NodeId spell(const Pattern& pattern, NodeId next) {
    for (size_t i = pattern.size(); i-- > 0;) next = add({.steps = steps(pattern[i], 1, next)});
    return next;
  }

  NodeId spell(const KeyPart& part, NodeId next) {
    if (const auto* literal = part.as<LiteralPart>()) return spell(pattern_of(literal->bytes), next);
    if (const auto* salt = part.as<SaltPart>()) return choose(salt_choices(*salt), false, false, next);
    if (const auto* hash = part.as<HashPart>()) {
      const ByteSet set = hash->encoding == HashEncoding::raw   ? any_byte()
                          : hash->encoding == HashEncoding::hex ? "09af"
                                                                : "09AF";
      return spell(Pattern(hash->length, set), next);
    }
    const FieldPart& value = *part.as<FieldPart>();
    const Field& field = fields_[value.field];
    if (!field.values.empty())
      return choose(listed_choices(value, fields_), false, field.values.size() > 1, next);
    if (!field.is_number()) return spell_string(value, field, next);
    if (!value.prints_date()) {
      const bool even = field.type == FieldType::integer && (value.reverse || (field.min && field.max));
      return choose(number_choices(value, field), value.reverse, !even, next);
    }
    const bool digits_only = value.format->has_fixed_width() &&
                             value.format->text().find_first_of("aXZ") == std::string::npos &&
                             value.format->text().find("MMM") == std::string::npos;
    if (!digits_only) return repeat(" \xFF", next);
    return choose(date_choices(*value.format, value.padded_width()), value.reverse, true, next);
  }

 private:
  NodeId add(Node node) {
    nodes_.push_back(std::move(node));
    return static_cast<NodeId>(nodes_.size() - 1);
  }

  static std::vector<Node::Step> steps(const ByteSet& set, double chance, NodeId next) {
    std::vector<Node::Step> result;
    int count = 0;
    for (size_t i = 0; i < set.size(); i += 2) {
      result.push_back({static_cast<uint8_t>(set[i]), static_cast<uint8_t>(set[i + 1]), 0, next});
      count += result.back().last - result.back().first + 1;
    }
    for (Node::Step& step : result) step.each = chance / count;
    return result;
  }

  NodeId choose(Choices choices, bool reverse, bool guessed, NodeId next) {
    double total = 0;
    for (const Choice& choice : choices) total += choice.weight;
    Node node{.guessed = guessed};
    for (Choice& choice : choices) {
      if (reverse) std::reverse(choice.pattern.begin(), choice.pattern.end());
      node.jumps.emplace_back(spell(choice.pattern, next), choice.weight / total);
    }
    return add(std::move(node));
  }

  // Any number of bytes from the set, or none.
  NodeId repeat(const ByteSet& set, NodeId next) {
    const auto self = static_cast<NodeId>(nodes_.size());
    return add({.steps = steps(set, 0.875, self), .jumps = {{next, 0.125}}, .guessed = true});
  }

  NodeId spell_string(const FieldPart& part, const Field& field, NodeId next) {
    const ByteSet set = field.type == FieldType::floating ? "+9EEee" : bytes_of(field.alphabet);
    const bool is_text = field.type == FieldType::string && field.alphabet == Alphabet::text;
    const size_t least = field.shortest_text() - field.prefix.size();
    const bool is_fixed = field.longest_text() == field.shortest_text();
    const bool is_padded = part.padded_width() > field.shortest_text();
    const bool is_random = field.alphabet >= Alphabet::hex && !field.rises();
    const bool even = is_random || (part.reverse && field.alphabet == Alphabet::digits);
    const ByteSet loose = is_text ? " ~\x80\xF4" : set;

    if (is_padded && !part.reverse)
      return repeat(is_text || !field.prefix.empty() ? " ~\x80\xF4" : set + "00--", next);
    // A reversed prefix, and the zeros that pad it, come after the characters that vary.
    if (part.reverse && (is_padded || !field.prefix.empty())) next = repeat(" ~\x80\xF4", next);
    const NodeId rest = !is_fixed || is_text || least > kLongestSpelt ? repeat(loose, next) : next;

    // Of even characters with no stated length, take the first four to be there.
    Pattern pattern(std::min(least == 0 && even && !is_fixed ? 4 : least, is_text ? 1 : kLongestSpelt), set);
    if (field.alphabet == Alphabet::uuid) {
      for (const size_t dash : {8, 13, 18, 23}) pattern[dash] = "--";
    }
    const bool may_be_empty = pattern.empty() && !is_fixed;
    const NodeId start = choose({{may_be_empty ? Pattern{set} : pattern, 1}}, part.reverse, !even, rest);
    if (!is_fixed && (may_be_empty || pattern.size() > least)) {
      const NodeId shorter = may_be_empty ? next : rest;
      nodes_[start].jumps.emplace_back(shorter, 1e-15);  // Possible, but with no weight.
    }
    return part.reverse ? start : spell(pattern_of(field.prefix), start);
  }

  const Fields& fields_;
  std::vector<Node>& nodes_;
};

}  // namespace

NodeId build_key_space(const RowKey& key, const Fields& fields, std::vector<Node>& nodes) {
  Builder builder(fields, nodes);
  NodeId next = KeySpace::kEnd;
  for (size_t i = key.parts.size(); i-- > 0;) {
    next = builder.spell(key.parts[i], next);
    if (i > 0) next = builder.spell(pattern_of(key.separator), next);
  }
  return next;
}

}  // namespace hbplan
