#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include "base/files.h"
#include "base/finding.h"

namespace hbplan {
namespace {

// Unlike std::filesystem::remove_all, this works when memory has run out.
void remove_tree(int parent, const char* name) {
  if (::unlinkat(parent, name, 0) == 0) return;
  const int folder = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (folder < 0) return;
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = ::getdents64(folder, entries.data(), entries.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* const entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      const std::string_view child = entry->d_name;
      if (child != "." && child != "..") remove_tree(folder, entry->d_name);
      at += entry->d_reclen;
    }
  }
  ::close(folder);
  ::unlinkat(parent, name, AT_REMOVEDIR);
}

// Recursive, since memory may run out in the thread that holds it.
std::recursive_mutex mutex;
// Never destroyed: the thread below outlives main.
std::set<std::string>& live_paths = *new std::set<std::string>;

sem_t signalled;
std::atomic<int> received;

// A signal handler may not take a lock, so it wakes a thread that does.
void on_signal(int number) {
  received = number;
  sem_post(&signalled);  // NOLINT(bugprone-signal-handler): POSIX lists it as safe.
}

void clean_up_after_signal() {
  while (sem_wait(&signalled) != 0) {
  }
  if (ScratchPath::remove_all_before_exit())
    std::fputs("\nhbplan: interrupted; scratch data removed\n", stderr);
  std::signal(received, SIG_DFL);
  std::raise(received);
}

void catch_signals() {
  [[maybe_unused]] static const bool once = [] {
    sem_init(&signalled, 0, 0);
    std::thread(clean_up_after_signal).detach();
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGXCPU}) {
      if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
    }
    return true;
  }();
}

}  // namespace

ScratchPath ScratchPath::folder() {
  const char* const parent = std::getenv("TMPDIR");
  std::string path = fmt::format("{}/hbplan-XXXXXX", parent != nullptr && *parent != '\0' ? parent : "/tmp");
  catch_signals();  // Before there is anything to leave behind.
  const std::scoped_lock lock(mutex);
  if (::mkdtemp(path.data()) == nullptr) {
    throw Error(
        fmt::format("cannot make the scratch folder {}: {}", path, std::generic_category().message(errno)),
        "point TMPDIR at a folder that you may write to, on a disk with free space");
  }
  return ScratchPath(std::move(path));
}

ScratchPath::ScratchPath(std::string path) : path_(std::move(path)) {
  catch_signals();
  const std::scoped_lock lock(mutex);
  live_paths.insert(path_);
}

ScratchPath::~ScratchPath() {
  const std::scoped_lock lock(mutex);
  remove_tree(AT_FDCWD, path_.c_str());
  live_paths.erase(path_);
}

bool ScratchPath::remove_all_before_exit() {
  mutex.lock();
  for (const std::string& path : live_paths) {
    // Renamed first, so that threads still at work can add nothing.
    std::array<char, PATH_MAX> gone{};
    std::snprintf(gone.data(), gone.size(), "%s.gone", path.c_str());
    remove_tree(AT_FDCWD, std::rename(path.c_str(), gone.data()) == 0 ? gone.data() : path.c_str());
  }
  return !live_paths.empty();
}

}  // namespace hbplan
