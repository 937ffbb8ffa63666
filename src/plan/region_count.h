// How many regions a table should start with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/table.h"

namespace hbplan {

struct RegionCount {
  int64_t regions;
  std::vector<std::string> arithmetic;  // One step a line.
};

// `row_bytes` is the serialized size of a record's cells as measured; without it the spec's estimate is used.
// With `buckets`, the count divides it or is a multiple, and exceeds it only if `can_divide_buckets`.
RegionCount choose_region_count(const Table& table, std::optional<double> row_bytes,
                                std::optional<int64_t> buckets, bool can_divide_buckets);

// How many rows the table will hold: as declared, or a day's rows for as long as they are kept, a year at
// most where nothing expires, and any backfill.
std::optional<double> expected_rows(const Table& table);

// The written regions that one server's memstores can hold at their full flush size; null with no `heap`.
std::optional<double> regions_in_memstore(const Table& table);

}  // namespace hbplan
