// How to load a declared backfill: online or in bulk, and with which commands.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forecast/scaling.h"
#include "storage/backfill.h"

namespace hbplan {

struct BackfillPlan {
  double rows = 0;
  std::optional<OnlineLoad> online;  // Null where the sample is too small to stand for the backfill.
  BulkLoad bulk;
  bool prefers_bulk = false;
  std::string reason;
  std::vector<std::string> cautions;
  // What ImportTsv's input must hold, or why it cannot load this table; then the shell commands.
  std::string input;
  std::vector<std::string> commands;
  // If the writer sets timestamps: the least age that each sampled cell can have when it is loaded.
  std::vector<int64_t> ages_ms;
};

// The table must declare a backfill, and the excerpt must not be empty.
BackfillPlan plan_backfill(const Table& table, const TableModel& model, const Excerpt& excerpt,
                           SampleSize size);

}  // namespace hbplan
