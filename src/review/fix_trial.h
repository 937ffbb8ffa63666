// Tries fixes on a copy of a file's text, and reads the copy to see what they did.
//
// A fix is made for one statement, and knows nothing of the text around it. Inside single quotes in Bash,
// for example, the quotes of 'SNAPPY' would never reach the HBase shell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/config.h"

namespace hbplan {

class FixTrial {
 public:
  // `config` must outlive the trial.
  FixTrial(Source source, const Config& config);

  // The text with the fixes of these findings, which must not overlap. Null unless each finding is then
  // gone, the file can be read at least as well as before, and no other table has changed.
  [[nodiscard]] std::optional<std::string> apply(const Findings& fixed) const;

  // What `lint` makes of a text.
  struct Reading {
    std::vector<Table> tables;
    Findings findings;
  };

 private:
  Source source_;
  const Config& config_;
  Reading before_;
};

}  // namespace hbplan
