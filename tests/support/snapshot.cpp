#include "support/snapshot.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/source.h"
#include "support/paths.h"
#include "support/sandbox.h"

namespace hbplan::testing {

void check_snapshot(const std::string& path, std::string_view text) {
  const std::string file = source_path(path);
  if (std::getenv("HBPLAN_RECORD") != nullptr) std::ofstream(file, std::ios::binary) << text;
  if (std::filesystem::exists(file) && read_source(file)->text() == text) return;

  const Sandbox box;
  box.write("actual", text);
  const std::string differences = box.run("diff -uN '" + file + "' actual").out;
  FAIL_CHECK(path << " is out of date. If this change is meant, run `HBPLAN_RECORD=1 scripts/test`.\n"
                  << differences);
}

}  // namespace hbplan::testing
