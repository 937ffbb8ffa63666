#include "base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "base/finding.h"
#include "base/inputs.h"
#include "base/units.h"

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

// False if the reader of a pipe has gone.
bool write_all(int descriptor, std::string_view text, std::string_view name) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0 && errno == EPIPE) return false;
    if (written < 0 && errno != EINTR) fail("write", name);
    if (written > 0) text.remove_prefix(written);
  }
  return true;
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

// Where a path leads once its links are followed.
struct Target {
  fs::path file;                  // It need not exist.
  std::optional<int> descriptor;  // Of an open stream.
};

// /dev/stdout is a link to /proc/self/fd/1, and that is a link to the log which the shell has opened for
// appending. To follow the last one would replace the log.
Target follow_links(const std::string& path) {
  if (path.empty() || path == "-") return {.descriptor = STDOUT_FILENO};
  constexpr int kMostLinks = 40;
  fs::path file = path;
  std::error_code ignored;
  for (int links = 0; links < kMostLinks; ++links) {
    const std::optional<int64_t> number = parse_integer(file.filename().native());
    if (number && fs::equivalent(file.parent_path(), "/proc/self/fd", ignored))
      return {.descriptor = static_cast<int>(*number)};
    if (!fs::is_symlink(file, ignored)) return {file};
    file = file.parent_path() / fs::read_symlink(file);
  }
  errno = ELOOP;
  fail("write", path);
}

bool is_device_or_pipe(const std::string& path) {
  std::error_code is_new;
  return fs::is_other(path, is_new);
}

void check_permissions(const fs::path& file, const std::string& name) {
  if (std::error_code is_new; fs::is_directory(file, is_new)) {
    errno = EISDIR;
    fail("write", name);
  }
  if (::access(file.c_str(), W_OK) != 0 && errno != ENOENT) fail("write", name);
  if (::access((file.parent_path() / ".").c_str(), W_OK) != 0) fail("write", name);
}

void replace_whole(const fs::path& file, std::string_view text, const std::string& name) {
  check_permissions(file, name);
  const ScratchPath draft(fmt::format("{}.{}.tmp", file.native(), ::getpid()));
  const OutputFile output(draft.path(), O_CREAT | O_EXCL, name);
  if (struct stat old{}; ::stat(file.c_str(), &old) == 0) ::fchmod(output.descriptor(), old.st_mode);
  write_all(output.descriptor(), text, name);
  if (::fsync(output.descriptor()) != 0 || ::rename(draft.path().c_str(), file.c_str()) != 0)
    fail("write", name);
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail("read", name_);
  protect_input(path);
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

bool is_open_stream(const std::string& path) { return follow_links(path).descriptor.has_value(); }

void check_can_write(const std::string& path) {
  const Target target = follow_links(path);
  if (target.descriptor || is_device_or_pipe(path)) return;
  refuse_if_input(path);
  check_permissions(target.file, path);
}

bool write_file(const std::string& path, std::string_view text) {
  const Target target = follow_links(path);
  if (target.descriptor)
    return write_all(*target.descriptor, text, target.descriptor == STDOUT_FILENO ? "standard output" : path);
  if (is_device_or_pipe(path)) return write_all(OutputFile(path, 0, path).descriptor(), text, path);
  refuse_if_input(path);
  replace_whole(target.file, text, path);
  return true;
}

void rewrite_input(const std::string& path, std::string_view text) {
  replace_whole(fs::canonical(path), text, path);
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
