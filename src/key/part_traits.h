// What follows from a key part and its field: its width, its order, and its name in a report.
#pragma once

#include <optional>
#include <string>

#include "key/row_key.h"

namespace hbplan {

Width width_of(const KeyPart& part, const Fields& fields);
Width width_of(const RowKey& key, const Fields& fields);

// How the part's bytes run as its field grows. Times are taken to lie between 2001 and 2255, and an int
// to be negative only if its `min` says so.
enum class SortOrder { ascending, descending, none };
SortOrder order_of(const FieldPart& part, const Fields& fields);

// Whether new records crowd at one end of the part's values: a time or a rising id, unless reversed.
bool rises(const KeyPart& part, const Fields& fields);

// The part's buckets in key order, negative ones too; none if they are too many to list.
enum class RareBuckets { left_out, included };
std::vector<Bytes> buckets_of(const KeyPart& part, RareBuckets rare = RareBuckets::left_out);

// Whether the part scatters neighbouring values: a hash, a salt or a reversed field.
bool scatters(const KeyPart& part);

// "md5(user_id)[4]", "ts desc"; for a key, its parts with commas.
std::string describe(const KeyPart& part, const Fields& fields);
std::string describe(const RowKey& key, const Fields& fields);

// The lead of a key or of a split point as its field's value, such as "2026-03-01T03:00Z"; null where
// the bytes say it as well.
std::optional<std::string> decode_lead(ByteView key, const RowKey& row_key, const Fields& fields);

}  // namespace hbplan
