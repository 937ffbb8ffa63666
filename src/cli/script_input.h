// What `import` and `diff` share in reading a script.
#pragma once

#include "cli/command.h"
#include "ddl/read_script.h"

namespace hbplan {

Option version_option();
std::optional<HBaseVersion> given_version(const Arguments& arguments);

// For the version that --hbase names.
ScriptReading load_script(const Source& source, const Arguments& arguments);

}  // namespace hbplan
