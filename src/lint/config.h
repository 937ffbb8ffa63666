// A team's settings, from `.hbplan.yaml`. docs/ci.md describes the file.
#pragma once

#include <filesystem>

#include "lint/rules.h"
#include "spec/table.h"

namespace hbplan {

struct Config {
  RuleBook rules;
  std::optional<HBaseVersion> hbase;
  Cluster cluster;
  std::filesystem::path folder;      // That holds the file.
  std::vector<std::string> exclude;  // Globs, from that folder.

  // Gives the table the version and the cluster, as far as it has none of its own.
  void fill_in(Table& table) const;
  [[nodiscard]] bool excludes(const std::string& path) const;
};

// The nearest `.hbplan.yaml` in the folder or above it; empty if there is none.
std::string find_config(const std::filesystem::path& folder);

// The defaults for an empty path. Throws Error with every fault of the file.
Config read_config(const std::string& path);

}  // namespace hbplan
