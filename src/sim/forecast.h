// What the table would do on a cluster, modelled from the replayed sample. docs/simulator.md has the method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/backfill_plan.h"
#include "sim/reads.h"
#include "sim/scaling.h"
#include "sim/store.h"
#include "storage/comparison.h"
#include "storage/life.h"

namespace hbplan {

// Without `cluster.region_servers`.
inline constexpr size_t kAssumedServers = 8;

// Shares of the whole. Region i starts on server i modulo the servers.
struct ServerLoad {
  size_t regions = 0;  // As created.
  double writes = 0;
  double reads = 0;
  size_t final_regions = 0;  // At the end of the life, and in its last tenth.
  double final_writes = 0;
  double final_bytes = 0;  // On disk, one replica.
};

// One family at the declared volume, one replica, after a major compaction.
struct FamilyOutlook {
  double bytes_per_day = 0;
  // What the TTL holds it at. Null where it only grows: no TTL, or MIN_VERSIONS keeps every row.
  std::optional<double> steady_bytes;
  // With `days` of writes and any backfill, or else as `workload.rows` says.
  double bytes = 0;
};

struct DiskOutlook {
  std::optional<double> days;  // Null where `workload.rows` or a backfill alone gives the size.
  bool is_steady = false;      // Every family has `steady_bytes`.
  double bytes = 0;
  double replicated_bytes = 0;
  std::vector<FamilyOutlook> families;
};

struct Forecast {
  // Of the sample's writes, the share that the reads and the life could draw on.
  double excerpt_share = 1;
  Reads reads;
  // Null together, where the sample is too small for the volume.
  std::optional<Scale> scale;
  std::optional<TableLife> life;
  std::vector<ServerLoad> servers;
  std::optional<DiskOutlook> disk;  // Null with no declared volume.
  // For each family of Stored; null for one with no cells, and for generated values, which say nothing.
  std::vector<std::optional<CodecAdvice>> codecs;
  std::optional<BackfillPlan> backfill;
};

struct ForecastInput {
  const Table& table;
  const RegionMap& regions;
  const Excerpt& excerpt;
  const Stored& stored;
  std::span<const int64_t> writes;  // Of each region.
  std::optional<ReadLoad> traced_reads;
  int64_t traced_gets = 0;
  uint64_t seed = 1;
  size_t threads = 1;
};

Forecast make_forecast(const ForecastInput& input);

}  // namespace hbplan
