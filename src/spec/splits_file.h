// A SPLITS_FILE: one key a line, in the notation of Bytes.toStringBinary.
#pragma once

#include <span>

#include "base/finding.h"
#include "spec/table.h"

namespace hbplan {

// The keys exactly as the HBase shell reads them, with a finding wherever that is not what was meant.
// A blank line gives an empty key.
std::vector<SplitKey> read_splits_file(const Source& source, Findings& findings);

// Adds a finding if Bytes.toBytesBinary does not give the bytes that `text` seems to name.
void check_split_text(std::string_view text, const Span& span, Findings& findings);

// Blanks at the edges are escaped as well, so that no editor trims them.
std::string write_splits_file(std::span<const Bytes> keys);

}  // namespace hbplan
