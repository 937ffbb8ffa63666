// What the declared queries cost on the sample's rows, and where reads land.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "estimate/excerpt.h"
#include "plan/planner.h"
#include "plan/query_plan.h"

namespace hbplan {

// A query's range covers this share of its field's values, up to the value of a drawn record.
inline constexpr double kRangeShare = 0.01;

// Means over the runs of one query.
struct RowsRead {
  double read = 0;
  double returned = 0;
  double blocks = 0;

  [[nodiscard]] double per_row() const { return returned > 0 ? read / returned : 0; }
  [[nodiscard]] double blocks_per_row() const { return returned > 0 ? blocks / returned : 0; }
};

// One query, just after a major compaction.
struct QueryCost {
  size_t query = 0;  // In Table::queries.
  ReadKind kind = ReadKind::get;
  int64_t runs = 0;
  double requests = 0;  // A get, or a scan's visit to one region.
  double regions = 0;
  double skew = 1;  // Of its requests.
  RowsRead in_sample;
  std::optional<RowsRead> at_volume;  // Where the table's size was estimated from the sample.
  // The query has no range or limit, so it reads more rows as the table gets older.
  bool grows_with_history = false;
};

// Read requests by region, over equal stretches of the sample.
struct ReadLoad {
  static constexpr size_t kWindows = 12;

  bool is_traced = false;  // Counts of a trace's gets and scans; or else the queries' requests a second.
  double draws = 0;        // How many independent reads it rests on, at least.
  std::vector<double> by_region;
  std::vector<double> by_window;  // By region, then window.
  // Busiest region over the mean of all: over the run, in the median window and in the worst.
  double total = 1;
  double typical_window = 1;
  double worst_window = 1;
  double server_skew = 1;            // Over the run, as the requests fell.
  double peak = 1;                   // As Spread::peak.
  bool is_steady = true;             // The peak is the whole run's.
  std::optional<double> per_second;  // Requests, where the rates are declared.

  explicit ReadLoad(size_t regions) : by_region(regions), by_window(regions * kWindows) {}
  [[nodiscard]] double at(size_t region, size_t window) const {
    return by_window[region * kWindows + window];
  }
  void add(size_t region, size_t window, double requests);
  // Works out the skews that follow from the counts.
  void finish(size_t servers);
};

struct Reads {
  // A query is left out if no record of the sample has values for its arguments.
  std::vector<QueryCost> queries;
  std::optional<ReadLoad> load;  // A query with no `per_second` counts as one a second.
};

// Draws each query's arguments from the excerpt's records, so a value is read as often as it is written.
// Where the excerpt is part of the sample, each row outside the drawn one's group stands for those left out.
Reads measure_reads(const Table& table, const Plan& plan, const Excerpt& excerpt, uint64_t seed,
                    size_t threads);

// The place of an instant among kWindows equal stretches from `first` to `last`.
size_t window_of(int64_t instant, int64_t first, int64_t last);

}  // namespace hbplan
