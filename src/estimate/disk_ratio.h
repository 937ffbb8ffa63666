// The bytes on disk for each byte of a family's cells, with its codec and block encoding.
//
// The rows are laid out as one file, so the answer does not depend on how the sample would be cut into
// regions.
#pragma once

#include "estimate/live_rows.h"

namespace hbplan {

struct DiskRatio {
  double likely = 1;
  double least = 1;  // If the rows that a thin sample leaves out are much like those beside them.
};

DiskRatio measure_disk_ratio(const Table& table, const Excerpt& excerpt, const LiveRows& rows, size_t family);

}  // namespace hbplan
