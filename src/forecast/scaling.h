// Turns an excerpt into a history that stands for the declared volume.
#pragma once

#include <optional>
#include <string>

#include "estimate/excerpt.h"
#include "estimate/volume.h"
#include "storage/life.h"

namespace hbplan {

// How many writes and how much time are simulated, and from how many modelled writes.
struct Scale {
  std::optional<double>
      writes_per_day;         // Null where no volume is declared: the sample is then replayed as it is.
  int64_t span_ms = 0;        // 0 where there is no clock at all.
  bool is_cut_short = false;  // The sample is too small, or the work too great, for the span wanted.
  double writes = 0;
  size_t modelled_writes = 0;

  [[nodiscard]] double weight() const { return writes / static_cast<double>(modelled_writes); }
};

// A history with the bytes that it points to, other than the excerpt's.
struct ScaledHistory {
  History history;
  std::vector<Cell> cells;
  Arena names;
};

// What the whole sample stores.
struct SampleSize {
  double rows = 0;
  double bytes = 0;  // On disk, without each file's fixed cost.
  // Where writes update rows: how many rows there can be, or how many more each write brings.
  double most_rows = INFINITY;
  double rows_per_write = INFINITY;
};

// Null where even a day, or the sample's own span, needs more writes than the excerpt has.
std::optional<Scale> choose_scale(const Table& table, const TableModel& model, const Excerpt& excerpt,
                                  SampleSize size);

// The same for a load of so many writes, with no times. The number is lowered if the excerpt is too small to
// stand for it.
Scale choose_scale_for(double writes, const TableModel& model, const Excerpt& excerpt, SampleSize size);

// At a declared volume the writes keep their order and arrive at an even rate. Corrects `modelled_writes`.
ScaledHistory scale_excerpt(const Excerpt& excerpt, SampleSize size, Scale& scale);

}  // namespace hbplan
