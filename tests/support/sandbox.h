// Runs the real command in a scratch folder.
#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <string_view>

#include "base/files.h"

namespace hbplan::testing {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

class Sandbox {
 public:
  [[nodiscard]] std::string path(const std::string& name) const { return folder_.path() + "/" + name; }
  void write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  // Runs a line of bash in the folder, with `hbplan` on the path.
  [[nodiscard]] Outcome run(const std::string& command) const;

 private:
  ScratchPath folder_ = ScratchPath::folder();
};

// CHECK(has(text, "part")) prints the text when the part is missing.
struct Search {
  std::string text;
  std::string part;
  explicit operator bool() const { return text.find(part) != std::string::npos; }
};
inline std::ostream& operator<<(std::ostream& out, const Search& search) {
  return out << "\"" << search.part << "\" in:\n" << search.text;
}
inline Search has(std::string_view text, std::string_view part) {
  return {std::string(text), std::string(part)};
}

}  // namespace hbplan::testing
