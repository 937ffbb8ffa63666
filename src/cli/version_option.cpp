#include "cli/version_option.h"

#include "lint/config.h"
#include "spec/read_spec.h"

namespace hbplan {

Option version_option() {
  return {"--hbase", Option::Kind::text,
          "The version for files that name none, such as 1.4 (default: .hbplan.yaml's, or 2.6)"};
}

std::optional<HBaseVersion> given_version(const Arguments& arguments) {
  if (!arguments.has("--hbase")) return std::nullopt;
  const YamlNode text{YamlNode::Kind::scalar, arguments.text("--hbase")};
  Findings faults;
  const std::optional<HBaseVersion> version = read_hbase_version({nullptr, &text, faults});
  if (!version) throw Error(faults.at(0).message, faults[0].help);
  return version;
}

TableDefaults defaults_for(const Source& source, const Arguments& arguments) {
  TableDefaults defaults =
      read_config(find_config(std::filesystem::path(source->path()).parent_path())).defaults;
  if (const std::optional<HBaseVersion> version = given_version(arguments)) defaults.hbase = version;
  return defaults;
}

}  // namespace hbplan
