// What follows from a key part and its field: its width, its order, and its name in a report.
#pragma once

#include <optional>
#include <string>

#include "key/row_key.h"

namespace hbplan {

// Any present-day time would do: all have as many digits.
inline constexpr int64_t kPresentDayMs = 1'700'000'000'000;

struct Width {
  size_t least = 0;
  std::optional<size_t> most = 0;  // Null where the spec sets no bound.
  size_t typical = 0;

  [[nodiscard]] bool is_fixed() const { return most == least; }
};

Width width_of(const KeyPart& part, const Fields& fields);
Width width_of(const RowKey& key, const Fields& fields);

// How the part's bytes run as its field grows. Times are taken to lie between 2001 and 2255, and an int
// to be negative only if its `min` says so.
enum class SortOrder { ascending, descending, none };
SortOrder order_of(const FieldPart& part, const Fields& fields);

// Whether new records crowd at one end of the part's values: a time or a rising id, unless reversed.
bool rises(const KeyPart& part, const Fields& fields);

// Each bucket of a salt, negative ones too, or each value of a hash of at most 16 bits, in key order.
std::vector<Bytes> buckets_of(const KeyPart& part);

// Whether the part scatters neighbouring values: a hash, a salt or a reversed field.
bool scatters(const KeyPart& part);

// "md5(user_id)[4]", "ts desc"; for a key, its parts with commas.
std::string describe(const KeyPart& part, const Fields& fields);
std::string describe(const RowKey& key, const Fields& fields);

// The lead of a key or of a split point as its field's value, such as "2026-03-01T03:00Z"; null where
// the bytes say it as well.
std::optional<std::string> decode_lead(ByteView key, const RowKey& row_key, const Fields& fields);

}  // namespace hbplan
