// Decides the regions that a table is created with.
#pragma once

#include <string>
#include <vector>

#include "estimate/estimate.h"
#include "key/region_map.h"
#include "plan/region_count.h"
#include "spec/table.h"
#include "workload/sample.h"

namespace hbplan {

struct Plan {
  enum class Basis {
    declared,   // The spec's own keys, algorithm or `none`.
    key_space,  // Worked out from the key's parts.
    sample,     // Cut, at least in part, from the sample.
    unknown,    // There are no boundaries to give: `obstacle` says why.
  };

  Basis basis = Basis::unknown;
  RegionMap regions;
  std::string method;                // How the boundaries were found, in a phrase.
  std::vector<PlanStep> arithmetic;  // For the count, where the planner chose it.
  std::vector<std::string> caveats;
  // The keys move through their range as they arrive, so these boundaries even out stored bytes, not writes.
  bool key_drifts = false;
  bool lead_is_date = false;  // As the sample shows.
  Finding obstacle;
  std::optional<Estimate> estimate;  // Null with no declared volume.

  [[nodiscard]] bool is_known() const { return basis != Basis::unknown; }
};

struct PlanOptions {
  bool is_last_reading = false;  // Nothing will read the sample afterwards.
  bool measures_size = false;    // Estimate the table from the sample even where the splits do not need it.
};

// `sample` may be null. It is read only for the table's size and where the key's parts do not settle the
// splits.
Plan plan_splits(const Table& table, Sample* sample, PlanOptions options = {});

}  // namespace hbplan
