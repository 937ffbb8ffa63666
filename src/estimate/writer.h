// What the client that writes a sample is taken to do. Timestamps and sequence ids are a real part of a file.
#pragma once

#include "workload/sample.h"

namespace hbplan {

// A new region uses the sequence ids below this one for its own records, such as that it was opened.
inline constexpr int64_t kFirstSequence = 4;

// The timestamp of a record's cells: the writer's own, or else when it arrives. `number` counts from 0.
inline int64_t cell_timestamp(const Table& table, const Records& records, size_t record, int64_t number) {
  // Where the workload has no clock, records arrive a millisecond apart from here on.
  constexpr int64_t kFirstInstant = 1'767'225'600'000;
  const Workload& workload = table.workload;
  if (workload.timestamp)
    return workload.timestamp->value.number_for(
        records.columns[workload.timestamp->value.field].number[record]);
  return workload.time ? records.columns[*workload.time].number[record] : kFirstInstant + number;
}

// How many records go out in one round of requests: as declared, or as a BufferedMutator sends ones like
// these.
int64_t records_per_round(const Table& table, const Batch& batch);

}  // namespace hbplan
