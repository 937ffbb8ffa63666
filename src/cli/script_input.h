// What `import` and `diff` share in reading a script.
#pragma once

#include "cli/command.h"
#include "ddl/read_script.h"

namespace hbplan {

Option shell_version_option();

// For the version that --hbase names.
ScriptReading load_script(const Source& source, const Arguments& arguments);

}  // namespace hbplan
