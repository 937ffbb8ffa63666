#include "ddl/shell/constants.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"

namespace hbplan {
namespace {

// Beside the keys of `create`.
constexpr std::string_view kInAll =
    "ALL_METRICS ATTRIBUTES AUTHORIZATIONS CACHE CACHE_BLOCKS CLUSTER_KEY COLUMN COLUMNS CONFIG CONSISTENCY "
    "DATA "
    "ENDPOINT_CLASSNAME ENDROW FILTER FOREVER INTERVAL IS_META IS_ROOT LIMIT LOCALITY_THRESHOLD MAXLENGTH "
    "METHOD "
    "METRICS NAMESPACE NAMESPACES NONE RAW REGION_REPLICA_ID RESTORE_ACL REVERSED ROWPREFIXFILTER "
    "SERVER_NAME "
    "SKIP_FLUSH STARTROW STOPROW TABLE TABLE_CFS TIMERANGE TIMESTAMP TYPE USER VALUE VISIBILITY";
constexpr std::string_view kFrom2 =
    "ALLOW_PARTIAL_RESULTS BATCH CLASSNAME CLONE_SFT ENDKEY FORMATTER FORMATTER_CLASS ISOLATION_LEVEL "
    "MAX_RESULT_SIZE POLICY READ_TYPE REGEX REGIONSERVER REOPEN_REGIONS SERIAL STARTKEY STATE TABLE_NAME "
    "TABLE_NAMES";
constexpr std::string_view kUntil2 = "CACHE_DATA_IN_L1 ENCODE_ON_DISK LENGTH";
constexpr std::string_view kFrom3 = "COPROCESSOR INDEX_BLOCK_ENCODING JAR_PATH MAX_VERSIONS PROPERTIES";

std::set<std::string_view> constants_of(int major) {
  std::set<std::string_view> names;
  for (const std::string_view list : {kInAll, major >= 2 ? kFrom2 : kInAll, major <= 2 ? kUntil2 : kFrom3}) {
    for (const std::string_view name : split(list, ' ')) names.insert(name);
  }
  for (const Level level : {Level::family, Level::table}) {
    for (const std::string_view name : shell_keys(level, {major, 0})) names.insert(name);
  }
  return names;
}

}  // namespace

bool is_shell_constant(std::string_view name, HBaseVersion version) {
  static const std::array constants{constants_of(1), constants_of(2), constants_of(3)};
  return constants[version.major - 1].contains(name);
}

std::vector<std::string_view> shell_keys(Level level, HBaseVersion version) {
  std::vector<std::string_view> keys =
      split(level == Level::family ? "NAME ENCRYPTION_KEY CONFIGURATION METADATA"
                                   : "SPLITS SPLITS_FILE NUMREGIONS SPLITALGO CONFIGURATION METADATA",
            ' ');
  for (const AttributeDefinition& definition : attribute_definitions()) {
    if (definition.level == level && definition.exists_in(version)) keys.push_back(definition.name);
  }
  return keys;
}

}  // namespace hbplan
