// The words that users write for the values of an enum.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/text.h"

namespace hbplan {

// Specialise beside the enum, with the names in the order of its values.
template <typename Enum>
inline const std::vector<std::string_view> kNames;

template <>
inline const std::vector<std::string_view> kNames<Severity>{"note", "warning", "error"};

template <typename Enum>
std::string_view name_of(Enum value) {
  return kNames<Enum>[static_cast<size_t>(value)];
}

// Letter case does not matter.
template <typename Enum>
std::optional<Enum> from_name(std::string_view name) {
  for (size_t i = 0; i < kNames<Enum>.size(); ++i) {
    if (equal_ignoring_case(name, kNames<Enum>[i])) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace hbplan
