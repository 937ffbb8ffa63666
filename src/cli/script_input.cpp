#include "cli/script_input.h"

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

Config config_for(const Source& source, const Arguments& arguments) {
  Config config = read_config(find_config(std::filesystem::path(source->path()).parent_path()));
  if (const std::optional<HBaseVersion> version = given_version(arguments)) config.hbase = version;
  return config;
}

ScriptReading load_script(const Source& source, const Arguments& arguments) {
  return read_script(source, config_for(source, arguments).hbase.value_or(HBaseVersion()));
}

}  // namespace hbplan
