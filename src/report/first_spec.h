// A commented spec for a sample, with all but the row key and the queries filled in.
#pragma once

#include <string>

#include "workload/survey.h"

namespace hbplan {

// `sample` is the path to write, from the spec's folder. The table is named after it.
std::string write_first_spec(const Survey& survey, const std::string& sample);

}  // namespace hbplan
