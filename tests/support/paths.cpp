#include "support/paths.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace hbplan::testing {

std::string binary_path() { return HBPLAN_BINARY; }

std::string source_path(const std::string& path) { return HBPLAN_ROOT "/" + path; }

std::string public_data(const std::string& name) {
  const char* const folder = std::getenv("HBPLAN_DATA");
  std::string path = (folder != nullptr ? folder : source_path("../shared/data")) + "/" + name;
  if (std::filesystem::exists(path)) return path;
  std::printf("skipped: %s is not in $HBPLAN_DATA\n", name.c_str());
  return "";
}

}  // namespace hbplan::testing
