// Why HBase would refuse to create a table.
#pragma once

#include "base/finding.h"
#include "spec/table.h"

namespace hbplan {

// Adds a finding for each reason that holds on any cluster of the table's version. What depends on the
// cluster, such as a codec's library or a class of the user's own, is taken to be there.
void check_refusals(const Table& table, Findings& findings);

// Whether a change of REGION_REPLICATION is refused while the table is enabled.
constexpr bool must_disable_for_replicas(HBaseVersion version) { return version < HBaseVersion{2, 4}; }

// Whether the version's RegionSplitter has it.
constexpr bool has_algorithm(HBaseVersion version, SplitAlgorithm algorithm) {
  return algorithm != SplitAlgorithm::decimal || version >= HBaseVersion{1, 4};
}

}  // namespace hbplan
