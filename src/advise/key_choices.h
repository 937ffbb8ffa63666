// The row keys that the advisor chooses among. All hold the record's identity.
#pragma once

#include "advise/identity.h"

namespace hbplan {

// `regions` is how many the keys must spread over, at least 2. The table's queries must be in order of their
// rates.
std::vector<RowKey> key_choices(const Table& table, const Profile& profile, const Identity& identity,
                                int64_t regions);

// Whether the key holds numbers or hashes as bytes instead of text.
bool is_binary(const RowKey& key);

}  // namespace hbplan
