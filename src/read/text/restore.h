// Gives a variable a value for the length of a scope.
#pragma once

#include <utility>

namespace hbplan {

template <typename T>
class Restore {
 public:
  Restore(T& variable, std::type_identity_t<T> value)
      : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
  Restore(const Restore&) = delete;
  Restore& operator=(const Restore&) = delete;
  ~Restore() { variable_ = std::move(old_); }

 private:
  T& variable_;
  T old_;
};

}  // namespace hbplan
