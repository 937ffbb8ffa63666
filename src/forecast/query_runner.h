// Runs one query against an excerpt's rows, following its plan as a generated client would.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "estimate/live_rows.h"
#include "key/region_map.h"
#include "plan/query_plan.h"

namespace hbplan {

struct QueryRun {
  std::vector<uint32_t> requests;  // The region of each.
  size_t regions = 0;
  double rows_read = 0;
  double rows_returned = 0;
  double blocks = 0;
};

// The constructor's arguments must outlive the runner.
class QueryRunner {
 public:
  QueryRunner(const Table& table, const Query& query, const RegionMap& regions, const Excerpt& excerpt,
              const LiveRows& rows);

  // Runs the query with arguments taken from the drawn record. Null if the record lacks a value that is
  // needed.
  std::optional<QueryRun> run(const Excerpt::Entry& drawn);

  // How many rows each row stands for at the declared volume: the drawn record's own row, and any other.
  struct Copies {
    double own = 1, others = 1;
  };
  // Later runs count rows at the declared volume. `copies` gets the drawn record's position in the excerpt.
  void scale_up(std::function<Copies(size_t)> copies) { copies_ = std::move(copies); }

  [[nodiscard]] const QueryPlan& plan() const { return plan_; }
  // The work of all runs so far, in rows visited.
  [[nodiscard]] double work() const { return work_; }

 private:
  // A value of the range's field. Numbers compare by the first half, and other values by the second.
  using Value = std::pair<int64_t, std::string_view>;

  [[nodiscard]] Value range_value(size_t record) const;
  [[nodiscard]] QueryArguments choose_arguments(size_t record);
  [[nodiscard]] bool matches(size_t row) const;
  [[nodiscard]] double copies_of(size_t row, Copies scale) const;
  void count_row(size_t row, double copies, QueryRun& run);
  void count_requests(size_t first_region, size_t last_region, bool is_missed_get, QueryRun& run);
  double read_range(const KeyRange& range, double wanted, QueryRun& run);

  const Table& table_;
  const Query& query_;
  const RegionMap& regions_;
  const Excerpt& excerpt_;
  const LiveRows& rows_;
  QueryPlan plan_;
  std::vector<double> blocks_per_byte_;  // For each family; 0 for one that the query does not read.
  std::vector<Value> range_values_;      // A sorted sample of the field's values.
  double work_ = 0;
  std::function<Copies(size_t)> copies_ = [](size_t) { return Copies(); };

  const Excerpt::Entry* drawn_ = nullptr;
  Value least_;
};

}  // namespace hbplan
