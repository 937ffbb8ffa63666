// Numbers in the key that come out negative, too wide or unpadded.
#include <algorithm>

#include "base/units.h"
#include "key/part_traits.h"
#include "lint/checks.h"
#include "lint/examples.h"

namespace hbplan {
namespace {

// The largest value that the part must hold: the declared maximum or, for a time, the present day.
std::optional<int64_t> example_value(const Field& field) {
  if (field.max) return field.max;
  return field.type == FieldType::time ? std::optional(kExampleTime) : field.min;
}

std::string show(const Field& field, int64_t value) {
  return field.type == FieldType::time ? format_time(value) : std::to_string(value);
}

void check_subtraction(const Check& check, const KeyPart& where, const FieldPart& part, const Field& field,
                       int64_t value) {
  if (!part.descending || part.codec().sorts_negatives_first || value < 0 || part.number_for(value) >= 0)
    return;
  const int64_t earlier =
      value - (field.type == FieldType::time ? std::max(part.resolution_ms(), kHourMs) : 1);
  const bool is_time = field.type == FieldType::time;
  check.report(
      {.rule = "reversed-time-unit",
       .span = where.span,
       .message = fmt::format("{} minus `{}` is negative, so the {} rows do not come first", part.minuend(),
                              field.name, is_time ? "newest" : "highest"),
       .label = part.format                 ? "a date's digits, not milliseconds"
                : part.unit == TimeUnit::us ? "microseconds, not milliseconds"
                                            : "larger than what it is subtracted from",
       .proof = {fmt::format("{} gives {} and {} gives {}", show(field, earlier), part.number_for(earlier),
                             show(field, value), part.number_for(value))}});
}

void check_width(const Check& check, const KeyPart& where, const FieldPart& part, const Field& field,
                 std::optional<int64_t> value) {
  const auto report = [&](std::string problem, std::string help) {
    check.report({.rule = "key-part-too-narrow",
                  .span = where.span,
                  .message = fmt::format("`{}` does not fit its place in the key", field.name),
                  .proof = {std::move(problem)},
                  .help = std::move(help)});
  };
  const size_t pad = part.pad.value_or(0);
  if (!value) {
    if (pad > 0 && field.longest_text() > pad)
      report(fmt::format("it has up to {} bytes, and `pad` is {}", *field.longest_text(), pad), "");
    return;
  }
  const int64_t number = part.number_for(*value);
  const std::string text = part.prints_date() ? part.format->format(*value) : std::to_string(number);
  if (const NumberCodec::Traits codec = part.codec(); number < codec.least || number > codec.greatest) {
    report(fmt::format("{} gives {}, and an {} ends at {}", show(field, *value), number,
                       name_of(part.encoding), codec.greatest),
           field.type == FieldType::time ? "use `encoding: int64`; an int32 holds only seconds, until 2038"
                                         : "use `encoding: int64`");
  } else if (pad > 0 && text.size() > pad && number >= 0) {
    report(fmt::format("{} gives {}, which has {} digits, and `pad` is {}", show(field, *value), text,
                       text.size(), pad),
           "");
  }
}

// Text order is not number order, which matters only where something relies on it.
void check_padding(const Check& check, const KeyPart& where, const FieldPart& part, const Field& field) {
  const Table& table = check.table;
  if (field.type != FieldType::integer || part.reverse || width_of(where, table.fields).is_fixed()) return;
  const auto query = std::find_if(table.queries.begin(), table.queries.end(), [&](const Query& q) {
    return q.range == part.field || (q.order && q.order->field == part.field);
  });
  const bool is_split_on =
      table.splits.kind == Splits::Kind::keys && &where == &table.row_key.lead_part() &&
      std::any_of(
          table.splits.keys.begin(), table.splits.keys.end(),
          [&](const SplitKey& key) { return key.bytes.size() != table.splits.keys[0].bytes.size(); }) &&
      !std::is_sorted(table.splits.keys.begin(), table.splits.keys.end(),
                      [](const SplitKey& a, const SplitKey& b) { return a.bytes < b.bytes; });
  if (query == table.queries.end() && !is_split_on) return;
  const std::string nines(field.shortest_text(), '9');
  std::vector<std::string> proof{fmt::format("1{} sorts before {}", std::string(nines.size(), '0'), nines)};
  if (std::string keys = show_disorder(table, part); !keys.empty()) proof.push_back(std::move(keys));
  check.report(
      {.rule = "unpadded-number",
       .span = where.span,
       .message = fmt::format(
           "`{}` sorts as text, not as a number, but {} on its order", field.name,
           query != table.queries.end() ? fmt::format("query `{}` relies", query->name) : "the splits rely"),
       .label = "no fixed width",
       .proof = std::move(proof),
       .help = fmt::format("pad it to a width that allows for growth, such as `{{field: {}, pad: {}}}`, in "
                           "the key and the splits alike",
                           field.name, std::max<size_t>(field.longest_text().value_or(0) + 2, 10))});
}

void check_salt_sign(const Check& check, const KeyPart& where) {
  const int32_t buckets = where.facts().salt_buckets;
  const std::vector<Bytes> negative = buckets > 0 ? where.buckets().negative : std::vector<Bytes>();
  if (negative.empty()) return;
  check.report(
      {.rule = "negative-salt",
       .span = where.span,
       .message = fmt::format("Java's `%` keeps the sign, so the salt runs from -{0} to {0}", buckets - 1),
       .proof = {fmt::format(
           "{} of rows get a prefix such as `{}`, which a reader of buckets 0 to {} never visits",
           format_percent((buckets - 1) / (2.0 * buckets)), to_string_binary(negative[0]), buckets - 1)}});
}

}  // namespace

void check_key_numbers(const Check& check) {
  for (const KeyPart& where : check.table.row_key.parts) {
    check_salt_sign(check, where);
    const FieldPart* part = where.value();
    if (part == nullptr) continue;
    const Field& field = check.table.fields[part->field];
    const std::optional<int64_t> value = example_value(field);
    if (value) check_subtraction(check, where, *part, field, *value);
    check_width(check, where, *part, field, value);
    check_padding(check, where, *part, field);
  }
}

}  // namespace hbplan
