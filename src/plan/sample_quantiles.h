// Where to cut so that the pieces hold equal shares of a sample's bytes.
#pragma once

#include <vector>

#include "plan/key_sample.h"

namespace hbplan {

class SampleQuantiles {
 public:
  // `regions` is how finely it will be asked to cut. The sample must outlive it.
  SampleQuantiles(const KeySample& sample, size_t regions, size_t threads);

  // Short boundaries inside (start, end), where an empty end is the end of the table. There are fewer than
  // `pieces` - 1 where single rows weigh more than a piece, since a row is never divided.
  [[nodiscard]] std::vector<Bytes> cut(ByteView start, ByteView end, size_t pieces) const;

 private:
  std::vector<Bytes> marks_;   // Keys of the sample, in order; many for each region.
  std::vector<double> below_;  // The weight below each mark, and last the whole weight.
};

}  // namespace hbplan
