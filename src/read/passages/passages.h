// Tells scripts, shell scripts, Markdown and transcripts apart, and finds what in them concerns tables.
#pragma once

#include "base/source.h"
#include "read/text/snippet.h"

namespace hbplan {

inline constexpr std::string_view kFamiliesHeading = "COLUMN FAMILIES DESCRIPTION";

// A terminal's log holds codes for colours and the cursor, even in the middle of a statement.
Snippet without_colours(std::string_view text);

// The length of a prompt such as "hbase(main):002:0> ", "hbase:003:1*" or "hbase>", with what leads up to it.
size_t prompt_length(std::string_view line);

// In the order that they take effect.
std::vector<Passage> find_passages(const SourceFile& file);

}  // namespace hbplan
