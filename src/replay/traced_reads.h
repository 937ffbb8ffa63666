// Counts a trace's gets and scans by region, in bounded memory.
#pragma once

#include <optional>
#include <vector>

#include "base/random.h"
#include "forecast/reads.h"
#include "key/part_traits.h"
#include "plan/server_skew.h"

namespace hbplan {

class TracedReads {
 public:
  // The table and the regions must outlive it.
  TracedReads(const Table& table, const RegionMap& regions);

  // In the sample's order.
  void add(const Batch& batch);
  // Null if there were no reads. Totals are exact. With very many reads, the windows use a random sample of
  // them.
  [[nodiscard]] std::optional<ReadLoad> finish(const SkewLimits& limits);
  [[nodiscard]] int64_t gets() const { return gets_; }

 private:
  struct Read {
    int64_t instant;  // Its time, or else its place in the trace.
    uint32_t region;
    uint64_t lead, key;  // Fingerprints of the key's first part and of all of it.
  };

  [[nodiscard]] ByteView lead_of(ByteView key) const;

  const Table& table_;
  const RegionMap& regions_;
  bool has_time_;
  size_t lead_start_;
  Width lead_width_;
  int64_t writes_ = 0;
  int64_t reads_ = 0;
  int64_t gets_ = 0;
  std::vector<double> by_region_;
  std::vector<Read> chosen_;
  Random random_{0};
};

}  // namespace hbplan
