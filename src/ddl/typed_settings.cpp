#include "ddl/typed_settings.h"

#include <cstdlib>
#include <map>

#include "base/text.h"
#include "base/units.h"
#include "ddl/names.h"

namespace hbplan {
namespace {

enum class Type { int32, int64, real, class_name };

// Without their common "hbase." prefix.
const std::map<std::string_view, Type> kTypes{
    {"cells.scanned.per.heartbeat.check", Type::int64},
    {"hregion.majorcompaction", Type::int64},
    {"hregion.majorcompaction.jitter", Type::real},
    {"hregion.max.filesize", Type::int64},
    {"hregion.max.filesize.jitter", Type::real},
    {"hregion.memstore.block.multiplier", Type::int32},
    {"hregion.memstore.flush.size", Type::int64},
    {"hstore.blockingStoreFiles", Type::int32},
    {"hstore.compaction.date.tiered.incoming.window.min", Type::int32},
    {"hstore.compaction.date.tiered.max.storefile.age.millis", Type::int64},
    {"hstore.compaction.keep.seqId.period", Type::int32},
    {"hstore.compaction.kv.max", Type::int32},
    {"hstore.compaction.max", Type::int32},
    {"hstore.compaction.max.size", Type::int64},
    {"hstore.compaction.max.size.offpeak", Type::int64},
    {"hstore.compaction.min", Type::int32},
    {"hstore.compaction.min.size", Type::int64},
    {"hstore.compaction.ratio", Type::real},
    {"hstore.compaction.ratio.offpeak", Type::real},
    {"hstore.compaction.scanner.size.limit", Type::int64},
    {"hstore.defaultengine.compactionpolicy.class", Type::class_name},
    {"hstore.defaultengine.compactor.class", Type::class_name},
    {"hstore.defaultengine.storeflusher.class", Type::class_name},
    {"hstore.engine.class", Type::class_name},
    {"hstore.min.locality.to.skip.major.compact", Type::real},
    {"hstore.open.and.close.threads.max", Type::int32},
    {"offpeak.end.hour", Type::int32},
    {"offpeak.start.hour", Type::int32},
    {"regionserver.memstore.class", Type::class_name},
    {"regionserver.minibatch.size", Type::int32},
    {"regionserver.optionalcacheflushinterval", Type::int32},
    {"server.compactchecker.interval.multiplier", Type::int32},
    {"server.keyvalue.maxsize", Type::int64},
    {"storescanner.pread.max.bytes", Type::int64},
};

// Java's parseDouble takes a type suffix too.
bool is_real(const std::string& text) {
  char* end = nullptr;
  std::strtod(text.c_str(), &end);
  const std::string rest = to_lower(end);
  return end != text.c_str() && (rest.empty() || rest == "f" || rest == "d");
}

}  // namespace

std::optional<std::string_view> unmet_setting_type(const Setting& setting) {
  constexpr std::string_view kPrefix = "hbase.";
  const std::string_view name = setting.name;
  const auto found = name.starts_with(kPrefix) ? kTypes.find(name.substr(kPrefix.size())) : kTypes.end();
  // An empty value removes the setting.
  if (found == kTypes.end() || setting.value.empty()) return std::nullopt;
  const std::string value(trim(setting.value));
  const auto unless = [](bool is_met, std::string_view type) {
    return is_met ? std::nullopt : std::optional(type);
  };
  if (found->second == Type::real) return unless(is_real(value), "a number");
  if (found->second == Type::class_name)
    return unless(value.find('.') != std::string::npos, "a full class name");
  const std::optional<int64_t> number = parse_integer(value);
  if (!number) return "a whole number with no unit";
  if (name.starts_with("hbase.hregion.memstore.") && *number <= 0) return "above 0";
  return unless(found->second == Type::int64 || *number == static_cast<int32_t>(*number),
                "at most 2147483647");
}

std::optional<std::string> setting_meant_by(std::string_view name) {
  static const std::vector<std::string> known = [] {
    std::vector<std::string> names{"KeyPrefixRegionSplitPolicy.prefix_length",
                                   "DelimitedKeyPrefixRegionSplitPolicy.delimiter",
                                   "RowPrefixBloomFilter.prefix_length",
                                   "hbase.hstore.compactionThreshold",
                                   "hbase.regionserver.region.split.policy",
                                   "hbase.regionserver.region.split_restriction.type",
                                   "hbase.table.sanity.checks"};
    for (const auto& entry : kTypes) names.push_back("hbase." + std::string(entry.first));
    return names;
  }();
  for (const std::string& each : known) {
    if (is_slip_for(name, each)) return each;
  }
  return std::nullopt;
}

}  // namespace hbplan
