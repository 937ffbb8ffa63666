// What the table would do on a cluster, modelled from the replayed sample. docs/simulator.md has the method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forecast/backfill_plan.h"
#include "forecast/reads.h"
#include "forecast/scaling.h"
#include "storage/comparison.h"
#include "storage/life.h"
#include "storage/stored.h"

namespace hbplan {

// Shares of the whole. Region i starts on server i modulo the servers.
struct ServerLoad {
  size_t regions = 0;  // As created.
  double writes = 0;
  double reads = 0;
  size_t final_regions = 0;  // At the end of the life, and in its last tenth.
  double final_writes = 0;
  double final_bytes = 0;  // On disk, one replica.
};

struct Forecast {
  // Of the sample's writes, the share that the reads and the life could draw on.
  double excerpt_share = 1;
  Reads reads;
  // Null together, where the sample is too small for the volume.
  std::optional<Scale> scale;
  std::optional<TableLife> life;
  std::vector<ServerLoad> servers;
  // For each family of Stored; null for one with no cells, and for generated values, which say nothing.
  std::vector<std::optional<CodecAdvice>> codecs;
  std::optional<BackfillPlan> backfill;
};

struct ForecastInput {
  const Table& table;
  const Plan& plan;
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
