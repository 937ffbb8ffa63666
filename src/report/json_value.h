// What the files that write JSON share. Include it in few: nlohmann's header is slow to compile.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/finding.h"

namespace hbplan {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline double rounded(double value) { return std::round(value * 1e4) / 1e4; }

struct Advice;

Json findings_json(const Findings& findings);
Json advice_json(const Advice& advice);

// Indented, with a final line break. Broken UTF-8 is replaced.
std::string dump(const Json& json);

}  // namespace hbplan
