// --hbase, for the commands that read scripts, which do not name their HBase version.
#pragma once

#include "cli/command.h"
#include "read/definitions.h"

namespace hbplan {

Option version_option();
std::optional<HBaseVersion> given_version(const Arguments& arguments);

// Those of the configuration that is nearest to the file, with the version that --hbase names.
TableDefaults defaults_for(const Source& source, const Arguments& arguments);

}  // namespace hbplan
