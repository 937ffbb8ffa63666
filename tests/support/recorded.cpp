#include "support/recorded.h"

#include <stdexcept>

#include "base/source.h"
#include "base/text.h"
#include "support/paths.h"

namespace hbplan::testing {

std::vector<std::vector<std::string>> recorded(const std::string& name) {
  const Source file = read_source(source_path("tests/hbase/recorded/" + name));
  std::vector<std::vector<std::string>> lines;
  for (const std::string_view line : split(file->text(), '\n')) {
    if (line.empty() || line.front() == '#') continue;
    const std::vector<std::string_view> fields = split(line, '\t');
    lines.emplace_back(fields.begin(), fields.end());
  }
  if (lines.empty()) throw std::runtime_error(name + " records nothing");
  return lines;
}

}  // namespace hbplan::testing
