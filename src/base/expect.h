// Checks what a function requires of its caller. A failure is a fault in hbplan, never in the user's input.
#pragma once

namespace hbplan {

// Throws std::logic_error.
[[noreturn]] void fail_expectation(const char* file, int line);

// Stays on in a release build, where a wrong answer would cost more than the check.
inline void expect(bool condition, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  if (!condition) fail_expectation(file, line);
}

}  // namespace hbplan
