// Files of the source tree that are built into the binary: rules, schemas and templates.
#pragma once

#include <string_view>
#include <vector>

namespace hbplan {

struct Resource {
  std::string_view path;  // From the top of the source tree, such as "rules/family-count.yaml".
  std::string_view text;
};

// In the order of their paths.
std::vector<Resource> resources_under(std::string_view prefix);

// The file must exist.
std::string_view resource(std::string_view path);

std::string_view version();

}  // namespace hbplan
