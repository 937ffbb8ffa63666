#include "workload/formats/sample_files.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace hbplan {
namespace {

namespace fs = std::filesystem;

// A folder may have two names, as with `latest -> day=2026-03-01`, or hold a link to itself.
void add_part_files(const fs::path& folder, std::set<fs::path>& visited, std::vector<SampleFile>& files) {
  if (!visited.insert(fs::canonical(folder)).second) return;
  const std::set<fs::directory_entry> entries{fs::directory_iterator(folder), fs::directory_iterator()};
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (name.starts_with('_') || name.starts_with('.') || name.ends_with(".crc")) continue;
    if (entry.is_directory()) {
      add_part_files(entry, visited, files);
    } else {
      files.push_back({entry.path(), entry.path()});
    }
  }
}

}  // namespace

std::vector<SampleFile> list_sample_files(const std::string& path) {
  std::error_code unreadable;
  if (path == "-" || !fs::is_directory(path, unreadable)) return {{path, path == "-" ? "<stdin>" : path}};
  std::vector<SampleFile> files;
  std::set<fs::path> visited;
  add_part_files(path, visited, files);
  std::sort(files.begin(), files.end(),
            [](const SampleFile& a, const SampleFile& b) { return a.path < b.path; });
  return files;
}

}  // namespace hbplan
