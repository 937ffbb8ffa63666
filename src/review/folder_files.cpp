#include "review/folder_files.h"

#include <algorithm>
#include <deque>

#include "base/text.h"
#include "review/git_ignored.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

// Other hidden folders, such as `.ci` or `.github`, may well hold a project's scripts.
constexpr std::string_view kToolFolders =
    ".bzr .cache .direnv .eggs .git .gradle .hg .history .idea .ipynb_checkpoints .m2 .mypy_cache .nox "
    ".pytest_cache .ruff_cache .svn .terraform .tox .venv .vscode";

// Kubernetes keeps the files of a mounted folder in `..data`, and a link to each beside it.
bool is_tool_folder(std::string_view name) {
  return name.starts_with("..") || std::ranges::count(split(kToolFolders, ' '), name) > 0;
}

class Walk {
 public:
  std::vector<fs::path> run(const fs::path& root) {
    // A link to one of these would bring in everything around the folder.
    for (fs::path above = fs::canonical(root); above.has_relative_path();) {
      above = above.parent_path();
      visited_.insert(above);
    }
    for (starts_ = {root}; !starts_.empty(); starts_.pop_front()) {
      const fs::path start = starts_.front();
      if (!visited_.contains(fs::canonical(start))) add(start, git_ignored(start));
    }
    return std::move(files_);
  }

 private:
  void add(const fs::path& folder, const std::set<fs::path>& ignored) {
    if (!visited_.insert(fs::canonical(folder)).second) return;
    const std::set<fs::directory_entry> entries{fs::directory_iterator(folder), fs::directory_iterator()};
    for (const fs::directory_entry& entry : entries) {
      if (ignored.contains(entry.path())) continue;
      const std::string name = entry.path().filename();
      std::error_code leads_nowhere;
      if (entry.is_regular_file(leads_nowhere) && !name.starts_with('.')) files_.push_back(entry.path());
      if (!entry.is_directory(leads_nowhere) || is_tool_folder(name)) continue;
      if (entry.is_symlink()) {
        starts_.push_back(entry.path());
      } else {
        add(entry.path(), ignored);
      }
    }
  }

  std::deque<fs::path> starts_;  // Links wait until the real folders are done.
  std::set<fs::path> visited_;
  std::vector<fs::path> files_;
};

}  // namespace

std::vector<fs::path> folder_files(const fs::path& folder) { return Walk().run(folder); }

}  // namespace hbplan
