// Writes by region and time, in bounded memory, whatever the order of the records.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "workload/sample.h"

namespace hbplan {

// Time is cut into ticks, which double in length whenever there are too many. Only ticks with writes take
// room.
//
// Records that follow each other within two seconds and share the key's lead, such as the lines of one
// invoice, are one burst: they say no more about skew than one record does.
class Timeline {
 public:
  struct Tick {
    int64_t number;  // Its first instant, over tick_length().
    int64_t writes = 0;
    int64_t bursts = 0;
    double burst_squares = 0;  // The sum of the squares of the bursts' sizes.
  };

  // Without `workload.time`, a record's number is its instant.
  Timeline(const Table& table, size_t regions);
  Timeline(Timeline&&) noexcept;
  ~Timeline();

  // In the sample's order, with the region of each record.
  void add(const Records& records, std::span<const uint32_t> regions);
  // Puts the ticks in order. Call it once, after the last add().
  void finish();

  [[nodiscard]] bool has_time() const { return time_.has_value(); }
  [[nodiscard]] size_t regions() const { return regions_; }
  [[nodiscard]] int64_t tick_length() const { return int64_t{1} << shift_; }
  [[nodiscard]] int64_t first_instant() const { return first_; }
  [[nodiscard]] int64_t last_instant() const { return last_; }
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }
  [[nodiscard]] std::span<const uint32_t> writes_in(size_t tick) const {
    return {&writes_[tick * regions_], regions_};
  }

 private:
  struct Index;

  size_t find_tick(int64_t instant);
  void coarsen();
  [[nodiscard]] bool continues_burst(const Records& records, size_t i, int64_t instant) const;

  std::optional<FieldId> time_;
  // The fields that a burst's records share. Empty if bursts are not counted.
  std::vector<FieldId> leads_;
  size_t regions_;
  size_t most_ticks_;
  int shift_ = 0;
  std::vector<Tick> ticks_;
  std::vector<uint32_t> writes_;  // By tick, then region.
  std::unique_ptr<Index> index_;
  int64_t records_ = 0;
  int64_t first_, last_;

  uint32_t last_region_ = UINT32_MAX;
  std::vector<std::string> last_leads_;  // Of the record before this batch.
  int64_t burst_start_ = 0;
  int64_t burst_size_ = 0;
};

// Writes by region over equal stretches of the run.
struct Heatmap {
  size_t columns = 0;
  bool has_time = false;
  int64_t first = 0, last = 0;  // Times, or record numbers.
  std::vector<int64_t> writes;  // By region, then column.

  [[nodiscard]] int64_t at(size_t region, size_t column) const { return writes[region * columns + column]; }
};

Heatmap make_heatmap(const Timeline& timeline, size_t most_columns);

}  // namespace hbplan
