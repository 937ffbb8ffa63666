// Results for programs. docs/commands.md lists the fields.
#pragma once

#include <string>

#include "review/lint_files.h"
#include "review/review.h"

namespace hbplan {

std::string to_json(const Review& review, bool failed);
std::string to_json(const LintResult& result);
std::string to_json(const Advice& advice);

}  // namespace hbplan
