// Asks Git which files of a folder are no part of the repository.
#pragma once

#include <filesystem>
#include <set>

namespace hbplan {

// The ignored files and folders below `folder`, each as `folder / name`. Empty outside a repository, and
// where `folder` is itself ignored, since whoever names it wants it read.
std::set<std::filesystem::path> git_ignored(const std::filesystem::path& folder);

}  // namespace hbplan
