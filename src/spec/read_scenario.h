// The `generate` and `backfill` sections of a spec's workload.
#pragma once

#include "spec/read_key.h"
#include "spec/scenario.h"

namespace hbplan {

Generation read_generation(const YamlValue& value, FieldScope& scope);

std::optional<Backfill> read_backfill(const YamlValue& value);

}  // namespace hbplan
