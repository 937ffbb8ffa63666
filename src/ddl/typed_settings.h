// The CONFIGURATION and METADATA keys whose values the master checks, from HBase 2.6.3 on.
#pragma once

#include <optional>

#include "spec/attributes.h"

namespace hbplan {

// What the value must be, such as "a whole number", if it is not that.
std::optional<std::string_view> unmet_setting_type(const Setting& setting);

}  // namespace hbplan
