// Two ways to load many rows at once: Puts through a BufferedMutator, or HFiles made by a job.
#pragma once

#include <optional>
#include <string>

#include "storage/life.h"

namespace hbplan {

inline constexpr int64_t kMostBulkFiles = 32;  // For one family of one region.

// Bytes are those of one replica.
struct OnlineLoad {
  double requests = 0;
  double wal_bytes = 0;
  double flush_bytes = 0;
  double compaction_bytes = 0;
  size_t splits = 0;

  [[nodiscard]] double bytes() const { return wal_bytes + flush_bytes + compaction_bytes; }
};

struct BulkLoad {
  size_t reducers = 0;
  double reducer_skew = 0;  // The largest reducer's bytes over the mean.
  double file_bytes = 0;
  int64_t most_files = 0;  // In one family of one region.
  int64_t straddling_files = 0;
  double rewritten_bytes = 0;    // By the loading client, which halves each such file until it fits.
  size_t oversized_regions = 0;  // They split, and so are rewritten, after the load.

  [[nodiscard]] double bytes() const { return file_bytes + rewritten_bytes; }
};

// The history's weight scales it to the backfill. Its times are ignored.
OnlineLoad model_online_load(TableModel table, History history);

// With `job_files`, the job sorts the rows into that many equal files and does not look at the regions.
BulkLoad model_bulk_load(const TableModel& table, const History& history, std::optional<int64_t> job_files);

}  // namespace hbplan
