// The split keys of HBase's own algorithms.
#pragma once

#include "spec/table.h"

namespace hbplan {

// Exactly RegionSplitter's keys, in order: one fewer than `regions`.
std::vector<Bytes> builtin_splits(SplitAlgorithm algorithm, int64_t regions);

}  // namespace hbplan
