// Reading files, writing them whole or not at all, and scratch space. Failures throw Error.
#pragma once

#include <string>
#include <string_view>

namespace hbplan {

class InputFile {
 public:
  // "-" is standard input.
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

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Replaces the file in one step. "" and "-" are standard output; a device or a pipe is written in place.
void write_file(const std::string& path, std::string_view text);

// Copies what is left of `from` into a new file.
void copy_to_file(InputFile& from, const std::string& path);

// `path` as seen from the folder that holds `file`.
std::string path_beside(const std::string& file, const std::string& path);

}  // namespace hbplan
