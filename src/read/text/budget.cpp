#include "read/text/budget.h"

#include <algorithm>

namespace hbplan {

void Budget::start_statement(size_t length) {
  constexpr size_t kStatementSteps = 10'000'000, kFileSteps = 20'000'000, kStepsPerByte = 20;
  limit_ =
      spent_ + std::min(kStatementSteps, kFileSteps - std::min(spent_, kFileSteps)) + kStepsPerByte * length;
}

void Budget::charge(size_t steps) {
  if (steps > limit_ - spent_) throw LimitExceeded();
  spent_ += steps;
}

}  // namespace hbplan
