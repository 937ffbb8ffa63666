// A sample whose `workload.operation` field says what each record does.
#pragma once

#include <vector>

#include "key/records.h"
#include "spec/table.h"

namespace hbplan {

// A delete removes the whole row. A scan counts at the row where it starts.
enum class Operation { put, remove, get, scan };
template <>
inline const std::vector<std::string_view> kNames<Operation>{"put", "delete", "get", "scan"};

struct TracedRead {
  ByteView key;
  Operation operation;
  int64_t time;          // 0 without `workload.time`.
  size_t writes_before;  // In its batch.
};

// Adds each record whose operation is none of the four to `bad`.
void check_operations(const Table& table, const Records& records, BadValues& bad);

// Moves the gets and scans out of `records` and `keys`, which leaves the writes.
std::vector<TracedRead> take_reads(const Table& table, Records& records, std::vector<ByteView>& keys);

inline bool is_delete(const Table& table, const Records& records, size_t i) {
  return table.workload.operation &&
         from_name<Operation>(records.columns[*table.workload.operation].text[i]) == Operation::remove;
}

}  // namespace hbplan
