// What `import` and `diff` share in reading a script.
#pragma once

#include "cli/command.h"
#include "lint/config.h"
#include "read/hbase_shell/read_script.h"

namespace hbplan {

Option version_option();
std::optional<HBaseVersion> given_version(const Arguments& arguments);

// The configuration that is nearest to the file, with the version that --hbase names.
Config config_for(const Source& source, const Arguments& arguments);

// For that configuration's version.
ScriptReading load_script(const Source& source, const Arguments& arguments);

}  // namespace hbplan
