// The CONFIGURATION and METADATA keys whose values the master checks, from HBase 2.6.3 on.
#pragma once

#include <optional>

#include "spec/attributes.h"

namespace hbplan {

// What the value must be, such as "a whole number", if it is not that.
std::optional<std::string_view> unmet_setting_type(const Setting& setting);

// The key that `name` is a misspelling of, among those that tables commonly set.
std::optional<std::string> setting_meant_by(std::string_view name);

}  // namespace hbplan
