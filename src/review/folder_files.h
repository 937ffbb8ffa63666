// The files below a folder that are the project's own.
#pragma once

#include <filesystem>
#include <vector>

namespace hbplan {

// Regular files, in no order. Left out are what Git ignores, files whose names start with a dot, and the
// folders of tools, such as `.git`. Links are followed, to each folder once, and never to one that holds
// `folder`. A folder that has a name without a link is listed under that.
std::vector<std::filesystem::path> folder_files(const std::filesystem::path& folder);

}  // namespace hbplan
