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
  // When the simulated time ends. `final_writes` covers the last tenth of the writes.
  size_t final_regions = 0;
  double final_writes = 0;
  double final_bytes = 0;  // On disk, one replica.
};

struct Forecast {
  // The share of the sample's writes that is in the excerpt, from which reads and growth are modelled.
  double excerpt_share = 1;
  Reads reads;
  // Both are null if the sample is too small to model the declared volume.
  std::optional<Scale> scale;
  std::optional<TableLife> life;
  std::vector<ServerLoad> servers;
  // One for each family. Null if it has no cells, or if its values are generated: those compress unlike real
  // ones.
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
