#include "cli/script_input.h"

namespace hbplan {

Option shell_version_option() {
  return {"--hbase",
          Option::Kind::text,
          "The HBase whose shell reads a script (default: 2.6)",
          {"2.6", "1.7", "3.0"}};
}

ScriptReading load_script(const Source& source, const Arguments& arguments) {
  const std::string version = arguments.text("--hbase");
  return read_script(source, {version[0] - '0', version[2] - '0'});
}

}  // namespace hbplan
