// PASS, FAIL or UNPROVEN, and the sentence that says what decided it. It does not depend on --fail-on.
#pragma once

#include <optional>
#include <string>

#include "base/names.h"

namespace hbplan {

struct Review;
class RuleBook;

struct Verdict {
  enum class Kind {
    pass,      // No error, and both the spread of writes and lost records were checked.
    fail,      // There is an error.
    unproven,  // No error, but one of those two could not be checked.
  };

  Kind kind = Kind::unproven;
  std::string sentence;
};
template <>
inline const std::vector<std::string_view> kNames<Verdict::Kind>{"pass", "fail", "unproven"};

// The warning `unproven`, if something could not be checked.
std::optional<Finding> find_unproven(const Review& review, const RuleBook& rules);

// The review's findings must be complete.
Verdict reach_verdict(const Review& review, const std::optional<Finding>& unproven);

}  // namespace hbplan
