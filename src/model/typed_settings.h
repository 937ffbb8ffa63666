// The CONFIGURATION and METADATA keys that tables commonly set: their types, and which values are harmless.
#pragma once

#include <optional>

#include "spec/attributes.h"

namespace hbplan {

struct KnownSetting {
  // From 2.6.3 the master checks the first four. It leaves the values of the others to whatever reads them.
  enum class Type { int32, int64, real, class_name, unchecked_integer, unchecked_real, unchecked_text };
  struct Range {
    double least, most;
    bool or_zero = false;  // 0 turns the work off, while a small interval makes it run all the time.
  };

  std::string_view name;
  Type type;
  // The numbers that a table in use may be given, or for a text any range. Null if no change is known to be
  // harmless.
  std::optional<Range> harmless;
  HBaseVersion since{1, 0};
  bool shapes_files = false;

  [[nodiscard]] bool is_harmless(std::string_view value) const;
};

std::span<const KnownSetting> known_settings();
// Null for any other key.
const KnownSetting* find_known_setting(std::string_view name);

// What the value must be, such as "a whole number", if it is not that.
std::optional<std::string_view> unmet_setting_type(const Setting& setting, HBaseVersion version);

// The known key that `name` is a misspelling of.
std::optional<std::string> setting_meant_by(std::string_view name);

}  // namespace hbplan
