#include "base/resources.h"

namespace hbplan {

std::vector<Resource> resources_under(std::string_view prefix) {
  static const std::vector<Resource> kAll{
#include "resources.inc"
  };
  std::vector<Resource> found;
  for (const Resource& each : kAll) {
    if (each.path.starts_with(prefix)) found.push_back(each);
  }
  return found;
}

std::string_view resource(std::string_view path) { return resources_under(path).at(0).text; }

std::string_view version() { return HBPLAN_VERSION; }

}  // namespace hbplan
