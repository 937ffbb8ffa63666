// Findings in the forms that CI systems read.
#pragma once

#include "review/lint_files.h"

namespace hbplan {

std::string to_sarif(const LintResult& result);   // 2.1.0
std::string to_github(const LintResult& result);  // Workflow commands, which become annotations.
std::string to_gitlab(const LintResult& result);  // A Code Quality report.
std::string to_junit(
    const LintResult& result);  // A failure for each finding, and a pass for each clean table.

}  // namespace hbplan
