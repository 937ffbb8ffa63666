// Made-up samples for tests.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <string>

#include "base/random.h"

namespace hbplan::testing {

inline constexpr int64_t kStart = 1'767'225'600'000;

// The header, then one line for each record number.
inline std::string csv(const std::string& header, int64_t records,
                       const std::function<std::string(int64_t, Random&)>& line) {
  Random random(42);
  std::string text = header + "\n";
  for (int64_t i = 0; i < records; ++i) text.append(line(i, random)) += '\n';
  return text;
}

}  // namespace hbplan::testing
