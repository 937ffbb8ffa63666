// Tells scripts, shell scripts, Markdown and transcripts apart, and finds what in them concerns tables.
#pragma once

#include "base/source.h"
#include "ddl/text/snippet.h"

namespace hbplan {

inline constexpr std::string_view kFamiliesHeading = "COLUMN FAMILIES DESCRIPTION";

// In the order that they take effect.
std::vector<Passage> find_passages(const SourceFile& file);

}  // namespace hbplan
