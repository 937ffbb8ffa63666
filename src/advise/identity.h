// Which fields tell one record from another, and so must be in every key.
#pragma once

#include "advise/profile.h"

namespace hbplan {

struct Identity {
  std::vector<FieldId> fields;
  // Those of `fields` that name cells of a wide row, and so may stay out of the key.
  std::vector<FieldId> qualifiers;
  // A write is meant to replace the row with the same fields, so no other field may join them.
  bool is_closed = false;
  int64_t distinct = 0;  // Records that differ in `fields`.
  // Where no key can keep all records: those that are exact copies, and those that differ only in fields
  // that cannot be in a key.
  int64_t copies = 0, inseparable = 0;
};

// A number that some record lacks cannot be in a key.
bool can_be_in_key(const Table& table, const Profile& profile, FieldId field);

// The fields of the spec's own key always stay: that a sample is unique without one does not prove much.
Identity find_identity(const Table& table, Profile& profile);

bool contains(const std::vector<FieldId>& fields, FieldId field);

}  // namespace hbplan
