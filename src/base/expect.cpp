#include "base/expect.h"

#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>

namespace hbplan {

void fail_expectation(const char* file, int line) {
  throw std::logic_error(
      fmt::format("a precondition failed at {}:{}", std::filesystem::path(file).filename().string(), line));
}

}  // namespace hbplan
