#include "model/shell_constants.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"

namespace hbplan {
namespace {

struct Constants {
  Availability versions;
  std::string_view names;
};

// Beside the attributes and the other keys of `create`.
constexpr std::array<Constants, 6> kConstants{{
    {{},
     "ALL_METRICS ATTRIBUTES AUTHORIZATIONS CACHE CACHE_BLOCKS CLUSTER_KEY COLUMN COLUMNS CONFIG CONSISTENCY "
     "DATA "
     "ENDPOINT_CLASSNAME ENDROW FILTER FOREVER INTERVAL IS_META IS_ROOT LIMIT LOCALITY_THRESHOLD MAXLENGTH "
     "METHOD "
     "METRICS NAMESPACE NAMESPACES NONE RAW REGION_REPLICA_ID RESTORE_ACL REVERSED ROWPREFIXFILTER "
     "SERVER_NAME "
     "SKIP_FLUSH STARTROW STOPROW TABLE TABLE_CFS TIMERANGE TIMESTAMP TYPE USER VALUE VISIBILITY"},
    {{.since = {2, 0}},
     "ALLOW_PARTIAL_RESULTS BATCH ENDKEY FORMATTER FORMATTER_CLASS ISOLATION_LEVEL MAX_RESULT_SIZE POLICY "
     "READ_TYPE REGEX REGIONSERVER SERIAL STARTKEY STATE TABLE_NAME TABLE_NAMES"},
    {{.since = {2, 5}}, "CLASSNAME CLONE_SFT REOPEN_REGIONS"},
    {{.removed_in = {2, 0}}, "VERSION"},  // Of Ruby 1.8.
    {{.removed_in = {3, 0}}, "CACHE_DATA_IN_L1 ENCODE_ON_DISK LENGTH"},
    {{.since = {3, 0}}, "COPROCESSOR INDEX_BLOCK_ENCODING JAR_PATH MAX_VERSIONS PROPERTIES"},
}};

constexpr std::string_view kFamilyKeys = "NAME ENCRYPTION_KEY CONFIGURATION METADATA";
constexpr std::string_view kTableKeys = "SPLITS SPLITS_FILE NUMREGIONS SPLITALGO CONFIGURATION METADATA";

}  // namespace

bool is_shell_constant(std::string_view name, HBaseVersion version) {
  static const std::multimap<std::string_view, Availability> constants = [] {
    std::multimap<std::string_view, Availability> all;
    const auto add = [&](std::string_view names, Availability versions) {
      for (const std::string_view each : split(names, ' ')) all.emplace(each, versions);
    };
    for (const Constants& group : kConstants) add(group.names, group.versions);
    for (const std::string_view keys : {kFamilyKeys, kTableKeys}) add(keys, {});
    for (const AttributeDefinition& definition : attribute_definitions())
      add(definition.name, definition.versions);
    return all;
  }();
  const auto [first, last] = constants.equal_range(name);
  return std::any_of(first, last, [&](const auto& entry) { return entry.second.includes(version); });
}

bool is_late_shell_key(std::string_view name) {
  constexpr std::array<std::string_view, 8> kLate{
      "CACHE_BLOOMS_ON_WRITE", "CACHE_DATA_IN_L1", "CACHE_INDEX_ON_WRITE",        "EVICT_BLOCKS_ON_CLOSE",
      "FLUSH_POLICY",          "PRIORITY",         "REGION_MEMSTORE_REPLICATION", "SPLIT_POLICY"};
  return std::ranges::find(kLate, name) != kLate.end();
}

std::vector<std::string_view> shell_keys(Level level, HBaseVersion version) {
  std::vector<std::string_view> keys = split(level == Level::family ? kFamilyKeys : kTableKeys, ' ');
  for (const AttributeDefinition& definition : attribute_definitions()) {
    if (definition.level == level && definition.exists_in(version)) keys.push_back(definition.name);
  }
  return keys;
}

}  // namespace hbplan
