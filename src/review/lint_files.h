// Lints files and folders. It reads no sample, so it is quick.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/config.h"

namespace hbplan {

struct LintOptions {
  std::string config;                 // Empty for the one nearest to each file.
  std::optional<HBaseVersion> hbase;  // In place of the configuration's.
  size_t threads = 1;
};

struct LintResult {
  struct Table {
    std::string name;
    std::optional<size_t> regions;
  };

  std::vector<Table> tables;
  Findings findings;                  // By file, and in a file the worst first.
  std::map<std::string, Rule> rules;  // Of the findings.
  size_t files = 0;
};

// A fault in one file is a finding, and hides nothing in the others. In a folder, a file with no spec and no
// HBase statement is passed over, and so is one that Git ignores. Throws Error for a path that does not
// exist, or a faulty configuration.
LintResult lint_files(const std::vector<std::string>& paths, const LintOptions& options);

}  // namespace hbplan
