// Reading files, writing them whole or not at all, and scratch space. Failures throw Error.
#pragma once

#include <string>
#include <string_view>

namespace hbplan {

class InputFile {
 public:
  // "-" is standard input. From now on write_file() refuses this file.
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  // Fills the buffer unless the file ends first, so that a pipe reads like a file.
  size_t read(char* buffer, size_t size);
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  int descriptor_;
};

// A path that is removed, with all below it, when this object dies or a signal ends the program.
class ScratchPath {
 public:
  // A new folder in $TMPDIR.
  static ScratchPath folder();
  explicit ScratchPath(std::string path);
  ScratchPath(const ScratchPath&) = delete;
  ScratchPath& operator=(const ScratchPath&) = delete;
  ~ScratchPath();

  // For a program that is about to end without running destructors. It needs no memory. Any thread that
  // then makes or drops a ScratchPath waits forever. Returns whether there was anything to remove.
  static bool remove_all_before_exit();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Whether the path stands for something that the program was started with open, and that writes add to: ""
// and "-" for standard output, /dev/stdout, /dev/fd/3 and the like.
bool is_open_stream(const std::string& path);

// Throws the Error that write_file() would, as far as it can be known before there is anything to write.
void check_can_write(const std::string& path);

// Replaces the file in one step, unless it is an input of this run. An open stream, a device or a pipe is
// written in place. Returns false if a pipe's reader has gone, as `head` does when it has had enough.
bool write_file(const std::string& path, std::string_view text);

// The same, for a file that the command reads and is meant to change.
void rewrite_input(const std::string& path, std::string_view text);

// Copies what is left of `from` into a new file.
void copy_to_file(InputFile& from, const std::string& path);

// `path` as seen from the folder that holds `file`.
std::string path_beside(const std::string& file, const std::string& path);

}  // namespace hbplan
