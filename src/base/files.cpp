#include "base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <semaphore.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <set>
#include <thread>

#include "base/finding.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, std::string_view path) {
  const int code = errno;
  const char* help = "check the path and its permissions";
  if (code == ENOSPC || code == EDQUOT || code == EFBIG)
    help = "free some space, or use another disk (TMPDIR sets where scratch data goes)";
  if (code == EISDIR) help = "name a file, not a folder";
  throw Error(fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(code)), help);
}

void write_all(int descriptor, std::string_view text, std::string_view name) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0 && errno == EPIPE) return;  // The reader has had enough, as `head` does.
    if (written < 0 && errno != EINTR) fail("write", name);
    if (written > 0) text.remove_prefix(written);
  }
}

class OutputFile {
 public:
  OutputFile(const std::string& path, int flags, const std::string& name)
      : descriptor_(::open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666)) {
    if (descriptor_ < 0) fail("write", name);
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { ::close(descriptor_); }
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

// A signal handler may not remove folders, so it wakes a thread that does.
class Janitor {
 public:
  static Janitor& instance() {
    static auto* const janitor = new Janitor;  // Never destroyed: its thread outlives main.
    return *janitor;
  }

  void add(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    paths_.insert(path);
  }

  void remove(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    std::error_code ignored;
    fs::remove_all(path, ignored);
    paths_.erase(path);
  }

 private:
  Janitor() {
    sem_init(&signalled, 0, 0);
    std::thread([this] { clean_up_after_signal(); }).detach();
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
    }
  }

  static void on_signal(int number) {
    received = number;
    sem_post(&signalled);  // NOLINT(bugprone-signal-handler): POSIX lists it as safe.
  }

  void clean_up_after_signal() {
    while (sem_wait(&signalled) != 0) {
    }
    const std::scoped_lock lock(mutex_);
    for (const std::string& path : paths_) {
      // Renamed first, so that threads still at work can add nothing.
      std::error_code ignored;
      fs::rename(path, path + ".gone", ignored);
      fs::remove_all(path + ".gone", ignored);
    }
    if (!paths_.empty()) std::fputs("\nhbplan: interrupted; scratch data removed\n", stderr);
    std::signal(received, SIG_DFL);
    std::raise(received);
  }

  static inline sem_t signalled;
  static inline std::atomic<int> received;
  std::mutex mutex_;
  std::set<std::string> paths_;
};

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail("read", name_);
  // A larger pipe lets the writer run while we parse. Files refuse this, harmlessly.
  ::fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);
}

InputFile::~InputFile() { ::close(descriptor_); }

size_t InputFile::read(char* buffer, size_t size) {
  size_t filled = 0;
  while (filled < size) {
    const ssize_t got = ::read(descriptor_, buffer + filled, size - filled);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read", name_);
    if (got > 0) filled += got;
  }
  return filled;
}

ScratchPath ScratchPath::folder() {
  const char* const parent = std::getenv("TMPDIR");
  std::string path = fmt::format("{}/hbplan-XXXXXX", parent != nullptr && *parent != '\0' ? parent : "/tmp");
  Janitor::instance();  // Signals are caught before there is anything to leave behind.
  if (::mkdtemp(path.data()) == nullptr) fail("make the scratch folder", path);
  return ScratchPath(path);
}

ScratchPath::ScratchPath(std::string path) : path_(std::move(path)) { Janitor::instance().add(path_); }

ScratchPath::~ScratchPath() { Janitor::instance().remove(path_); }

void write_file(const std::string& path, std::string_view text) {
  if (path.empty() || path == "-") return write_all(STDOUT_FILENO, text, "standard output");
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return write_all(OutputFile(path, 0, path).descriptor(), text, path);
  if (exists && ::access(path.c_str(), W_OK) != 0) fail("write", path);

  const std::string target = exists ? fs::canonical(path).string() : path;  // A link stays a link.
  const ScratchPath draft(fmt::format("{}.{}.tmp", target, ::getpid()));
  const OutputFile file(draft.path(), O_CREAT | O_EXCL, path);
  if (exists) ::fchmod(file.descriptor(), old.st_mode);
  write_all(file.descriptor(), text, path);
  if (::fsync(file.descriptor()) != 0 || ::rename(draft.path().c_str(), target.c_str()) != 0)
    fail("write", path);
}

void copy_to_file(InputFile& from, const std::string& path) {
  const OutputFile file(path, O_CREAT | O_EXCL, path);
  std::string buffer(size_t{1} << 20, '\0');
  while (const size_t size = from.read(buffer.data(), buffer.size())) {
    write_all(file.descriptor(), {buffer.data(), size}, path);
  }
}

std::string path_beside(const std::string& file, const std::string& path) {
  if (path == "-") return path;
  return (fs::path(file).parent_path() / path).string();
}

}  // namespace hbplan
