// How evenly a key spreads the kept records, by the planner and the measure that `simulate` uses.
#pragma once

#include <map>
#include <string>

#include "advise/profile.h"

namespace hbplan {

class WriteSkew {
 public:
  struct Result {
    double skew;
    bool is_even;
  };

  WriteSkew(Table table, const Profile& profile, int64_t regions, double limit, uint64_t seed);

  // Splits are planned on the earliest third of the records, and the skew is that of the others.
  // A key is even only if all records together are even too.
  Result measure(RowKey key);

 private:
  Table table_;
  std::span<const Records> records_;
  double limit_;
  uint64_t seed_;
  std::map<std::string, Result> results_;  // By the parts that decide a record's region.
};

}  // namespace hbplan
