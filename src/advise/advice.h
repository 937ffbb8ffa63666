// Finds the row key for a table's fields, queries and workload. docs/advise.md describes the search.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "estimate/estimate.h"
#include "lint/rules.h"
#include "plan/query_plan.h"
#include "plan/server_skew.h"
#include "workload/sample.h"

namespace hbplan {

// One query under one key. Rows are those of a table that holds the sample.
struct ReadEstimate {
  std::string query;
  QueryPlan plan;
  double requests = 1;  // Gets or scans; for a full scan, regions.
  double rows = 0;      // Read by the servers.
  double cost = 1;      // In requests, of which reading 100 rows is one more.
  bool needs_index = false;
};

struct Candidate {
  RowKey key;
  std::string label;        // "yours", "advised", or the trade-off that it wins, such as "shortest key".
  std::string explanation;  // One sentence.
  double skew = 1;          // The peak server skew.
  bool is_even = true;
  int64_t lost_records = 0;  // Overwritten or without a key, leaving out exact copies.
  bool reads_wrongly = false;
  std::vector<std::string> broken_rules;  // The lint errors that point at the key.
  double key_bytes = 0;                   // The mean.
  double largest_row = 0;
  double read_cost = 1;             // The mean over the queries, by their rates.
  std::vector<ReadEstimate> reads;  // In the spec's order.
};

// A second table that holds the same records under another key.
struct IndexTable {
  Table table;
  Candidate design;
  double bytes_ratio = 0;  // Its cells' bytes over the main table's.
};

struct Advice {
  int64_t records = 0;
  int64_t regions = 1;
  bool is_generated = false;          // The records were made up from the spec.
  std::optional<Candidate> own;       // The spec's key, if it has one.
  std::vector<Candidate> candidates;  // The best first, then those that trade something for something else.
  bool keeps_own = false;             // The spec's key is as good as the best.
  Table table;                        // The spec to use, without the queries that go to an index.
  std::vector<IndexTable> indexes;
  std::vector<std::string> notes;

  [[nodiscard]] const Candidate& chosen() const { return keeps_own ? *own : candidates[0]; }
};

struct AdviceOptions {
  SkewLimits limits;
  std::optional<Estimate> estimate;  // Of the table as it stands, for the number of regions.
  // Measures every candidate instead of skipping those that cannot win. The result is the same.
  bool exhaustive = false;
};

// Reads the sample once. Keys are judged by `rules`, as `lint` would judge them. Throws Error if no field can
// be part of a key.
Advice advise(const Table& table, Sample& sample, const RuleBook& rules, const AdviceOptions& options);

}  // namespace hbplan
