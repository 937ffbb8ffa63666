// Findings that a team has accepted for now. They are matched without line numbers, so lines may move.
#pragma once

#include <filesystem>

#include "base/finding.h"

namespace hbplan {

// One line: the file as seen from `folder`, the table, the rule and the marked text, between tabs.
std::string fingerprint(const Finding& finding, const std::filesystem::path& folder);

// The text of a baseline that is to be saved at `path`.
std::string write_baseline(const Findings& findings, const std::string& path);

bool is_baseline(std::string_view text);

// Drops one finding for each line of the baseline, and returns how many went.
size_t drop_baselined(Findings& findings, const Source& baseline);

}  // namespace hbplan
