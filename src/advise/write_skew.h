// How evenly a key spreads the kept records, by the planner and the measure that `simulate` uses.
#pragma once

#include <map>
#include <string>

#include "advise/profile.h"
#include "plan/server_skew.h"

namespace hbplan {

class WriteSkew {
 public:
  struct Result {
    double skew;
    bool is_even;
  };

  WriteSkew(Table table, const Profile& profile, int64_t regions, const SkewLimits& limits, uint64_t seed);

  // The peak server skew, on splits that are planned for the key.
  Result measure(RowKey key);

 private:
  Table table_;
  std::span<const Records> records_;
  SkewLimits limits_;
  uint64_t seed_;
  std::map<std::string, Result> results_;  // By the parts that decide a record's region.
};

}  // namespace hbplan
