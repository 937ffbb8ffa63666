// Replays a CSV text, or a generated workload, against a spec's declared splits.
#pragma once

#include "base/files.h"
#include "base/random.h"
#include "plan/planner.h"
#include "replay/replay.h"
#include "support/tables.h"

namespace hbplan::testing {

inline Replay replayed(const Table& table, const std::string& csv, size_t threads = 1) {
  const ScratchPath folder = ScratchPath::folder();
  write_file(folder.path() + "/sample.csv", csv);
  const auto sample = csv.empty() ? open_generated_sample(table, {threads})
                                  : open_sample(folder.path() + "/sample.csv", {threads});
  Plan plan = plan_splits(table, nullptr);
  if (!csv.empty()) plan.estimate = estimate_from_sample(table, *sample);
  return replay(table, plan, *sample, {});
}

inline Replay replayed(const std::string& yaml, const std::string& csv, size_t threads = 1) {
  return replayed(table_from(yaml), csv, threads);
}

}  // namespace hbplan::testing
