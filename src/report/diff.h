// The result of `diff`, for people and the shell, or for programs.
#pragma once

#include "write/diff.h"

namespace hbplan {

// A script for the HBase shell, with the verdict and each change as comments.
std::string diff_script(const std::vector<TableDiff>& diffs);

std::string to_json(const std::vector<TableDiff>& diffs);

}  // namespace hbplan
