// Tells the long jobs of a small pool of workers from the sessions of a sample's few users.
#pragma once

#include <optional>

#include "spread/traffic.h"

namespace hbplan {

// If most requests come from long visits, of which the same number is under way at any time: that number.
// The traffic's draws must have been found.
std::optional<double> count_workers(const Traffic& traffic);

}  // namespace hbplan
