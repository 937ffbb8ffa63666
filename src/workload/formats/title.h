// Tells a title above a sample's header from records, as files joined with `cat` may have there.
#pragma once

#include "workload/formats/sample_layout.h"

namespace hbplan {

// `above` is the file up to its header, which gave `layout`, and its rows begin at `start`. Returns the
// offset of the first record, or null if all of it is a title. Throws Error for a row that could be either.
std::optional<size_t> first_record_above(std::string_view above, size_t start, const SampleLayout& layout,
                                         const std::string& name, const Table& table);

}  // namespace hbplan
