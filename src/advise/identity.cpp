#include "advise/identity.h"

#include <algorithm>
#include <numeric>

namespace hbplan {
namespace {

constexpr double kLongText = 40;

bool is_named_like_id(const Field& field) {
  const std::string name = to_lower(field.name);
  return std::ranges::any_of(split("id no num number code key seq sequence line", ' '),
                             [&](std::string_view end) { return name.ends_with(end); });
}

// How unsafe a field is in a key: low for an id, high for a measurement that differs only by chance.
int doubt(const Table& table, const Profile& profile, FieldId id) {
  const Field& field = table.fields[id];
  const bool is_queried = std::ranges::any_of(
      table.queries, [&](const Query& query) { return contains(query.equals, id) || query.range == id; });
  if (field.type == FieldType::floating || profile.field(id).mean_bytes > kLongText) return 4;
  if (is_queried || table.workload.time == id) return 0;
  if (is_named_like_id(field) || field.rises() || field.alphabet == Alphabet::uuid) return 1;
  return field.type == FieldType::string && profile.field(id).mean_bytes <= kLongText / 2 ? 2 : 3;
}

// Adds the least doubtful fields until no more records can be told apart, then drops those not needed.
void complete(const Table& table, Profile& profile, std::vector<FieldId> usable,
              std::vector<FieldId>& fields) {
  if (!fields.empty() && profile.groups(fields).count == profile.counted()) return;
  const int64_t most = profile.groups(usable).count;
  std::ranges::stable_sort(usable, {}, [&](FieldId id) { return doubt(table, profile, id); });
  const size_t given = fields.size();
  for (const FieldId id : usable) {
    if (!fields.empty() && profile.groups(fields).count == most) break;
    if (!contains(fields, id)) fields.push_back(id);
  }
  for (size_t i = fields.size(); i-- > given && fields.size() > 1;) {
    std::vector<FieldId> fewer = fields;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (i + 1 < fields.size() && profile.groups(fewer).count == most) fields = fewer;
  }
}

// What the key, the queries and the qualifiers say of it, with no look at the sample.
Identity identity_in_spec(const Table& table, const std::vector<FieldId>& usable) {
  Identity identity;
  const auto add = [&](FieldId id) {
    if (contains(usable, id) && !contains(identity.fields, id)) identity.fields.push_back(id);
  };
  for (const KeyPart& part : table.row_key.parts) {
    if (const FieldPart* value = part.value()) add(value->field);
  }
  for (const KeyPart& part : table.row_key.parts) {
    if (part.facts().salt_buckets == 0) std::ranges::for_each(part.inputs(), add);
  }
  const bool overwrites = table.workload.writes == Writes::upsert || table.workload.operation;
  for (const Query& query : table.queries) {
    if (overwrites && identity.fields.empty() && !query.range && !query.order)
      std::ranges::for_each(query.equals, add);
  }
  identity.is_closed = overwrites && !identity.fields.empty();
  for (const Family& family : table.families) {
    if (!family.qualifier || contains(identity.fields, *family.qualifier)) continue;
    add(*family.qualifier);
    identity.qualifiers.push_back(*family.qualifier);
  }
  return identity;
}

}  // namespace

bool contains(const std::vector<FieldId>& fields, FieldId field) {
  return std::ranges::count(fields, field) > 0;
}

bool can_be_in_key(const Table& table, const Profile& profile, FieldId field) {
  return table.workload.operation != field &&
         (table.fields[field].type == FieldType::string || profile.field(field).shortest > 0);
}

Identity find_identity(const Table& table, Profile& profile) {
  std::vector<FieldId> all(table.fields.size()), usable;
  std::iota(all.begin(), all.end(), 0);
  std::ranges::copy_if(all, std::back_inserter(usable),
                       [&](FieldId id) { return can_be_in_key(table, profile, id); });
  if (usable.empty()) {
    throw Error(Finding{.span = table.span,
                        .message = "no field can be part of a row key",
                        .help = "declare under `fields` a string, or a number that every record has"});
  }

  Identity identity = identity_in_spec(table, usable);
  if (!identity.is_closed && !(profile.is_generated() && table.has_key()))
    complete(table, profile, usable, identity.fields);
  identity.distinct = profile.groups(identity.fields).count;
  if (!identity.is_closed && !profile.is_generated() && identity.distinct < profile.counted()) {
    identity.copies = profile.counted() - profile.groups(all).count;
    identity.inseparable = profile.counted() - identity.distinct - identity.copies;
  }
  return identity;
}

}  // namespace hbplan
