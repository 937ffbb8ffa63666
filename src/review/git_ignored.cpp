#include "review/git_ignored.h"

#include <array>
#include <cstdio>
#include <memory>

#include "base/text.h"

namespace hbplan {

std::set<std::filesystem::path> git_ignored(const std::filesystem::path& folder) {
  // A repository's own settings could name a program for Git to run as its file monitor.
  const std::string command = fmt::format(
      "git -C '{}' -c core.fsmonitor= ls-files -z --others --ignored --exclude-standard --directory "
      "2>/dev/null",
      replace_all(folder.native(), "'", "'\\''"));
  // NOLINTNEXTLINE(bugprone-command-processor): the path, its only input, is quoted above.
  const std::unique_ptr<FILE, int (*)(FILE*)> git(popen(command.c_str(), "r"), pclose);
  std::string names;
  std::array<char, 4096> buffer;
  while (const size_t count = git ? std::fread(buffer.data(), 1, buffer.size(), git.get()) : 0)
    names.append(buffer.data(), count);
  std::set<std::filesystem::path> ignored;
  for (std::string_view name : split(names, '\0')) {
    if (name == "./") return {};
    if (name.ends_with('/')) name.remove_suffix(1);
    if (!name.empty()) ignored.insert(folder / name);
  }
  return ignored;
}

}  // namespace hbplan
