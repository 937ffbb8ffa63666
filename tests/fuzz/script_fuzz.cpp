// Shell scripts, `describe` output, and the files that they stand in.
#include <cstdlib>

#include "read/hbase_shell/read_script.h"
#include "spec/write_spec.h"
#include "write/write_shell.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace hbplan;
  const std::string text(data, size);
  // A script may name any file of this machine for its splits.
  if (text.find("_FILE") != std::string::npos && text.find('/') != std::string::npos) return 0;
  try {
    const ScriptReading reading = read_script(make_source(size % 3 == 0   ? "f.sh"
                                                          : size % 3 == 1 ? "f.md"
                                                                          : "f.hbase",
                                                          text),
                                              {});
    for (const Table& table : reading.tables) {
      write_spec(table);
      write_shell_ddl(table, {}, "");
    }
    for (const Finding& finding : reading.findings) {
      if (finding.span.column() > size + 1) std::abort();
    }
  } catch (const Error& error) {
    return error.findings().empty() ? -1 : 0;
  }
  return 0;
}
