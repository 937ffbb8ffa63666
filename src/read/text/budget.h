// Limits the work that a reader does on one file, so that a loop in a script cannot keep hbplan busy.
#pragma once

#include <cstddef>

namespace hbplan {

inline constexpr size_t kMaxNesting = 64;

// A statement needs more than the limits allow.
struct LimitExceeded {};

class Budget {
 public:
  // Call this before the first charge() of each statement. A statement may take 10 million steps and a file
  // 20 million. After that, each statement still gets enough steps for its own length.
  void start_statement(size_t length);
  // Throws LimitExceeded.
  void charge(size_t steps);

 private:
  size_t spent_ = 0;
  size_t limit_ = 0;
};

}  // namespace hbplan
