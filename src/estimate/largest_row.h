// Which row of the sample grows largest at the declared volume, and how large.
#pragma once

#include "estimate/estimate.h"
#include "estimate/live_rows.h"

namespace hbplan {

// `writes` is what each family has taken by then. Null if there is no row.
std::optional<Estimate::Row> find_largest_row(const Table& table, const Excerpt& excerpt,
                                              const LiveRows& rows, const Estimate& estimate,
                                              std::span<const double> writes);

}  // namespace hbplan
