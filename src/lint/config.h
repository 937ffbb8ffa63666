// A team's settings, from `.hbplan.yaml`. docs/ci.md describes the file.
#pragma once

#include <filesystem>

#include "lint/rules.h"
#include "read/definitions.h"

namespace hbplan {

struct Config {
  RuleBook rules;
  TableDefaults defaults;
  std::filesystem::path folder;      // That holds the file.
  std::vector<std::string> exclude;  // Globs, from that folder.

  [[nodiscard]] bool excludes(const std::string& path) const;
};

// The nearest `.hbplan.yaml` in the folder or above it; empty if there is none.
std::string find_config(const std::filesystem::path& folder);

// The defaults for an empty path. Throws Error with every fault of the file.
Config read_config(const std::string& path);

}  // namespace hbplan
