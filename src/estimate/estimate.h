// The table at its declared volume. The planner, the rules, the forecast and the advisor all read this one
// estimate. docs/estimate.md has the method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workload/field_motion.h"
#include "workload/sample.h"

namespace hbplan {

// Sizes are those of one replica after a major compaction.
struct Estimate {
  struct Family {
    double days = 0;        // Of writes that it holds.
    double cell_bytes = 0;  // Before any codec or block encoding.
    double bytes = 0;       // On disk.
    double disk_ratio = 1;  // Of those two.
    double bytes_per_day = 0;
    std::optional<double> steady_bytes;  // What the TTL holds it at.
  };
  struct Row {
    Bytes key;  // Of a row of the sample that grows as large.
    double cells = 0;
    double bytes = 0;  // Before any codec.
    double share = 0;  // Of all writes, where the row grows because it keeps that share.
  };

  bool is_measured = false;    // On a sample. Otherwise it is worked out from the spec.
  std::optional<double> days;  // Null where `workload.rows` or a backfill alone gives the size.
  bool is_steady = false;      // Every family has `steady_bytes`.
  double writes = 0;           // That the table's longest-lived family has taken and not yet let expire.
  double rows = 0;
  bool rows_level_off = false;  // More days would add few rows, as when the same ones are updated.
  std::vector<Family> families;
  double cell_bytes = 0;
  double bytes = 0;
  double least_bytes = 0, most_bytes = 0;  // What the sample leaves open.
  double replicated_bytes = 0;
  std::optional<Row> largest_row;  // Only where measured.
  std::vector<std::string> assumptions;
  // Under `insert`, how many records the fields' declared values leave room for, if fewer than `writes`.
  std::optional<double> room_for_records;
  // The share of records that a key which rounds the time would lose, where the sample is too thin to show
  // it.
  double hidden_collisions = 0;

  // For scaling what else is measured on the sample.
  double sample_rows = 0;
  double thinning = 1;  // Writes a day as declared, over the sample's own rate; 1 where either is unknown.
  std::vector<Motion> motions;  // By FieldId.
};

// Null where the spec declares no volume, or nothing says how many rows its updates go to.
std::optional<Estimate> estimate_from_spec(const Table& table);

// The same, after one reading of the sample. Where there is nothing to estimate, it is not read.
std::optional<Estimate> estimate_from_sample(const Table& table, Sample& sample);

}  // namespace hbplan
