// One sentence on what a candidate does, and at what price.
#pragma once

#include "advise/advice.h"

namespace hbplan {

// How the key spreads writes and serves its busiest query.
std::string explain_design(const Candidate& candidate, const Fields& fields, std::optional<size_t> busiest);

// What it gains and loses against `best`.
std::string explain_against(const Candidate& candidate, const Candidate& best);

}  // namespace hbplan
