// The `describe` output of HBase 0.9x, whose text is wrapped in a column beside one that says ENABLED.
#pragma once

#include <optional>
#include <span>

#include "read/text/snippet.h"

namespace hbplan {

bool is_two_column_heading(std::string_view line);

// The left column of each line of the table, with no margins. The first of `lines` is the heading.
std::vector<std::string_view> left_column(std::span<const std::string_view> lines);

// That column, joined, in the form that later versions print. Null if it shows no family.
std::optional<Snippet> as_later_describe(const Snippet& column);

}  // namespace hbplan
