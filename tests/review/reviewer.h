// Reviews a spec on a made-up sample, through the real command.
#pragma once

#include "support/report.h"
#include "support/samples.h"

namespace hbplan::testing {

struct Reviewer : Sandbox {
  void sample(const std::string& header, int64_t records,
              const std::function<std::string(int64_t, Random&)>& line) const {
    write("s.csv", csv(header, records, line));
  }

  // The spec gets a name, and one family unless it has its own.
  [[nodiscard]] Report review(const std::string& spec, const std::string& options = "--sample s.csv") const {
    const bool has_families = spec.find("families:") != std::string::npos;
    write("t.yaml", "table: t\n" + spec + (has_families ? "\n" : "\nfamilies: {d: {compression: SNAPPY}}\n"));
    return {*this, "hbplan review t.yaml " + options};
  }
};

}  // namespace hbplan::testing
