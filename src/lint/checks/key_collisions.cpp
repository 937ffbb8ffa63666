// Different records that get the same key. Nothing is reported without two that the encoder confirms.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/units.h"
#include "key/key_encoder.h"
#include "key/part_traits.h"
#include "lint/checks.h"
#include "lint/examples.h"
#include "plan/part_order.h"

namespace hbplan {
namespace {

std::string show_collision(const ExampleRecord& a, const ExampleRecord& b,
                           const std::vector<FieldId>& fields) {
  const std::optional<Bytes> key = a.key();
  if (!key || key != b.key()) return "";
  return fmt::format("({}) and ({}) both give {}", a.describe(fields), b.describe(fields), show_key(*key));
}

// Moves the end of the first value to the start of the second.
std::string find_shifted_pair(const Table& table, FieldId first, FieldId second, const Bytes& between) {
  const auto pairs = extension_pairs(table.fields[first], between);
  if (pairs.empty()) return "";
  const ExampleRecord base(table);
  const std::vector<std::string> tails = example_values(table.fields[second]);
  size_t tries = 300;
  for (const auto& [shorter, longer] : pairs) {
    for (const std::string& tail : tails) {
      const std::string moved = longer.substr(shorter.size() + between.size()) + between + tail;
      if (!admits(table.fields[second], moved)) continue;
      std::string proof = show_collision(base.with(first, shorter).with(second, moved),
                                         base.with(first, longer).with(second, tail), {first, second});
      if (!proof.empty() || --tries == 0) return proof;
    }
  }
  return "";
}

void check_boundary(const Check& check, size_t index) {
  const Table& table = check.table;
  const std::vector<KeyPart>& parts = table.row_key.parts;
  const auto next = parts.begin() + table.row_key.next_varying(index + 1);
  const FieldPart* first = parts[index].value();
  const FieldPart* second = next != parts.end() ? next->value() : nullptr;
  if (first == nullptr || second == nullptr || first->field == second->field ||
      width_of(*next, table.fields).is_fixed() || ends_clearly(table.row_key, table.fields, index))
    return;
  const Bytes between = terminator_of(table.row_key, index);
  std::string proof = find_shifted_pair(table, first->field, second->field, between);
  if (proof.empty()) return;
  check.report({.rule = "ambiguous-key",
                .span = parts[index].span,
                .message = fmt::format("two different records share one key, because `{}` has no clear end",
                                       table.fields[first->field].name),
                .label = between.empty() ? fmt::format("varies in width, and `{}` follows directly",
                                                       table.fields[second->field].name)
                                         : "its values hold the separator",
                .proof = {std::move(proof)},
                .fix = end_part_clearly(table, index)});
}

// Counts through the field's values until two hash alike.
std::string find_hash_twins(const Table& table, FieldId id, size_t index, double outcomes) {
  const Field& field = table.fields[id];
  const ExampleRecord base(table);
  std::vector<std::string> values = field.values;
  const int64_t start = field.is_number() ? field.min.value_or(1) : 0;
  const size_t digits = std::max(field.shortest_text(), field.prefix.size()) - field.prefix.size();
  for (int64_t i = 0; field.values.empty() && digits < 100 &&
                      static_cast<double>(i) < 4 * std::sqrt(outcomes) + 9 && start < INT64_MAX - i;
       ++i) {
    values.push_back(field.is_number()
                         ? std::to_string(start + i)
                         : fmt::format("{}{:0{}}", field.prefix, i, std::max<size_t>(digits, 1)));
  }
  Records records;
  records.clear(table.fields.size());
  std::vector<std::string_view> row;
  for (FieldId each = 0; each < table.fields.size(); ++each) row.emplace_back(base[each]);
  for (const std::string& value : values) {
    row[id] = value;
    records.append(row);
  }
  BadValues bad;
  KeyEncoder encoder(table.row_key, table.fields);
  const std::span<const ByteView> hashes = encoder.encode_part(index, records, 0, bad);
  std::unordered_map<ByteView, size_t> seen;
  for (size_t i = 0; i < hashes.size(); ++i) {
    const auto [earlier, is_new] = seen.emplace(hashes[i], i);
    if (is_new || !admits(field, values[i]) || !admits(field, values[earlier->second])) continue;
    return show_collision(base.with(id, values[earlier->second]), base.with(id, values[i]), {id});
  }
  return "";
}

// Only where no other id is in the key, since that might be unique by itself.
void check_hash_alone(const Check& check, size_t index) {
  const Table& table = check.table;
  const KeyPart& part = table.row_key.parts[index];
  const size_t bits = part.facts().hash_bits;
  const auto is_id = [&](const KeyPart& each) {
    return each.value() != nullptr && table.fields[each.inputs()[0]].type != FieldType::time;
  };
  if (bits == 0 || bits > 32 || table.fields.size() > 100 || std::ranges::any_of(table.row_key.parts, is_id))
    return;
  const Field& field = table.fields[part.inputs()[0]];
  const double outcomes = std::exp2(bits);
  if (field.type == FieldType::time || std::pow(field.cardinality().value_or(outcomes), 2) < outcomes / 10)
    return;
  std::string proof = find_hash_twins(table, part.inputs()[0], index, outcomes);
  if (proof.empty()) return;
  check.report({.rule = "hash-collision",
                .span = part.span,
                .message = fmt::format(
                    "the key holds only a short hash of `{}`, so different values share a row", field.name),
                .label = fmt::format("{} possible values", format_count(outcomes)),
                .proof = {std::move(proof)},
                .help = fmt::format("add `{}` itself after the hash", field.name)});
}

}  // namespace

std::optional<Fix> end_part_clearly(const Table& table, size_t index) {
  const Span& span = table.row_key.parts[index].span;
  if (!span || !table.row_key.separator.empty()) return std::nullopt;
  const std::string_view line = span.file->line_at(span.offset);
  const std::string_view before = line.substr(0, span.offset - (line.data() - span.file->text().data()));
  const std::string gap = trim(before) == "-" ? fmt::format("\n{}", before) : ", ";
  return Fix{{{{span.file, span.end(), 0}, gap + "{literal: '\\x00'}"}}, Fix::Risk::changes_key_bytes};
}

void check_key_collisions(const Check& check) {
  for (size_t index = 0; index < check.table.row_key.parts.size(); ++index) {
    check_boundary(check, index);
    check_hash_alone(check, index);
  }
}

}  // namespace hbplan
