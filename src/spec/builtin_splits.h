// The split keys of HBase's own algorithms.
#pragma once

#include "spec/table.h"

namespace hbplan {

// The same keys as HBase's RegionSplitter gives, in order. There is one fewer than `regions`, which must be
// at least 1.
std::vector<Bytes> builtin_splits(SplitAlgorithm algorithm, int64_t regions);

}  // namespace hbplan
