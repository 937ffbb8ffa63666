// CI runners obey commands that they find in a job's output, so users' text must not spell one.
#pragma once

#include <string>
#include <string_view>

namespace hbplan {

// Breaks `##[` (GitHub Actions), `##vso[` (Azure Pipelines), `##teamcity[` and their like, which count
// anywhere in a line, by writing the second `#` as `escape`.
std::string without_hash_commands(std::string text, std::string_view escape = "\\x23");

// The same, and writes \x3A for the first colon of a line that GitHub Actions would take for `::name::`.
// A row key in HBase's notation keeps its bytes.
std::string without_ci_commands(std::string line);

}  // namespace hbplan
