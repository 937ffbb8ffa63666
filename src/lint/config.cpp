#include "lint/config.h"

#include <fnmatch.h>

#include <algorithm>

#include "spec/read_spec.h"

namespace hbplan {

namespace fs = std::filesystem;

bool Config::excludes(const std::string& path) const {
  if (exclude.empty()) return false;
  const std::string relative = fs::absolute(path).lexically_normal().lexically_relative(folder);
  return std::ranges::any_of(exclude, [&](const std::string& glob) {
    return fnmatch(glob.c_str(), relative.c_str(), FNM_LEADING_DIR) == 0;
  });
}

std::string find_config(const fs::path& folder) {
  for (fs::path place = (fs::current_path() / folder).lexically_normal();; place = place.parent_path()) {
    const fs::path file = place / ".hbplan.yaml";
    if (std::error_code unreadable; fs::exists(file, unreadable))
      return file.lexically_proximate(fs::current_path());
    if (place == place.parent_path()) return "";
  }
}

Config read_config(const std::string& path) {
  Config config;
  if (path.empty()) return config;
  config.folder = fs::absolute(path).lexically_normal().parent_path();
  const std::vector<YamlNode> documents = parse_yaml(read_source(path));
  if (documents.empty()) return config;
  Findings faults;
  if (documents.size() > 1)
    YamlValue(nullptr, &documents[1], faults).reject("a configuration is one document", "remove the `---`");
  YamlValue(nullptr, documents.data(), faults).section([&](YamlSection& section) {
    config.defaults.hbase = read_hbase_version(section["hbase"]);
    config.defaults.cluster = read_cluster(section["cluster"]);
    for (const YamlValue& item : section["exclude"].items()) {
      std::string glob = fs::path(item.text().value_or("")).lexically_normal();
      if (glob.ends_with('/')) glob.pop_back();
      config.exclude.push_back(std::move(glob));
    }
    // Keys are listed in the order asked for, and compilers evaluate arguments in different orders.
    const YamlValue rules = section["rules"];
    config.rules.configure(section["house_rules"], rules);
  });
  if (faults.empty()) return config;
  RuleBook::built_in().complete(faults);
  throw Error(faults);
}

}  // namespace hbplan
