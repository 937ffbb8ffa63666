#include "storage/settings.h"

#include <algorithm>

namespace hbplan {
namespace {

std::string_view setting_text(const Attributes& attributes, std::string_view name) {
  const Setting* setting = attributes.setting(name);
  return setting != nullptr ? std::string_view(setting->value) : "";
}

std::optional<double> setting_number(const Attributes& attributes, std::string_view name, double least = 0) {
  const std::optional<double> number = parse_number(setting_text(attributes, name));
  return number ? std::optional(std::clamp(*number, least, 1e18)) : std::nullopt;
}

// The attribute where it is set, or else the server's setting that a table may override.
double size_option(const Table& table, std::string_view attribute, std::string_view setting, int64_t least) {
  const auto size = static_cast<double>(std::max(least, table.options.number(attribute)));
  return table.options.find(attribute) != nullptr
             ? size
             : setting_number(table.options, setting, static_cast<double>(least)).value_or(size);
}

FlushPolicy flush_policy(const Table& table) {
  FlushPolicy policy;
  policy.size = memstore_flush_size(table);
  policy.family_size = setting_number(table.options, "hbase.hregion.percolumnfamilyflush.size.lower.bound");
  if (!policy.family_size && table.hbase.major == 1) policy.family_size = 16 * kMiB;
  if (table.options.text("FLUSH_POLICY").ends_with("FlushAllStoresPolicy")) policy.family_size = 0;
  if (const auto age = setting_number(table.options, "hbase.regionserver.optionalcacheflushinterval")) {
    policy.max_age_ms = static_cast<int64_t>(*age);
  }
  if (table.cluster.heap) {
    policy.server_bytes = static_cast<double>(*table.cluster.heap) * table.cluster.memstore_fraction;
    policy.compressed_pointers = *table.cluster.heap < 32 * kGiB;
  }
  return policy;
}

CompactionPolicy compaction_policy(const Table& table, const Family& family, double flush_size) {
  const auto read = [&]<typename Value>(Value& value, std::string_view name, double least = 0) {
    for (const Attributes* attributes : {&table.options, &family.attributes}) {
      if (const auto number = setting_number(*attributes, name, least)) value = static_cast<Value>(*number);
    }
  };
  CompactionPolicy policy{.enabled = table.options.flag("COMPACTION_ENABLED")};
  if (table.hbase.major == 1) {
    policy.blocking_files = 10;
    policy.min_size = flush_size;
  }
  read(policy.min_files, "hbase.hstore.compactionThreshold", 2);
  read(policy.min_files, "hbase.hstore.compaction.min", 2);
  read(policy.max_files, "hbase.hstore.compaction.max", 2);
  read(policy.blocking_files, "hbase.hstore.blockingStoreFiles", 1);
  read(policy.ratio, "hbase.hstore.compaction.ratio");
  read(policy.min_size, "hbase.hstore.compaction.min.size");
  read(policy.major_period_ms, "hbase.hregion.majorcompaction");
  read(policy.major_jitter, "hbase.hregion.majorcompaction.jitter");
  return policy;
}

SplitPolicy split_policy(const Table& table, double flush_size) {
  using Policy = SplitPolicy::Kind;
  const Attributes& options = table.options;
  std::string_view name = options.text("SPLIT_POLICY");
  if (name.empty()) name = setting_text(options, "hbase.regionserver.region.split.policy");
  name.remove_prefix(name.rfind('.') + 1);

  SplitPolicy policy{.kind = table.hbase.major == 1 ? Policy::increasing : Policy::stepping};
  if (name == "SteppingSplitPolicy") policy.kind = Policy::stepping;
  if (name == "ConstantSizeRegionSplitPolicy") policy.kind = Policy::constant;
  if (name.starts_with("IncreasingToUpperBound") || name.ends_with("KeyPrefixRegionSplitPolicy") ||
      name == "BusyRegionSplitPolicy") {
    policy.kind = Policy::increasing;
  }
  if (name == "DisabledRegionSplitPolicy" || !options.flag("SPLIT_ENABLED")) policy.kind = Policy::disabled;
  policy.max_file_size = max_file_size(table);
  policy.jitter =
      std::min(1.0, setting_number(options, "hbase.hregion.max.filesize.jitter").value_or(policy.jitter));
  policy.initial_size =
      setting_number(options, "hbase.increasing.policy.initial.size", kMiB).value_or(2 * flush_size);
  const std::string_view sums = setting_text(options, "hbase.hregion.split.overallfiles");
  policy.sums_families = sums.empty() ? table.hbase.major >= 3 : equal_ignoring_case(sums, "true");

  const std::string restriction = "hbase.regionserver.region.split_restriction.";
  const std::string_view type = setting_text(options, restriction + "type");
  if (name == "KeyPrefixRegionSplitPolicy" || equal_ignoring_case(type, "KeyPrefix")) {
    const std::string from =
        name == "KeyPrefixRegionSplitPolicy" ? "KeyPrefixRegionSplitPolicy." : restriction;
    policy.prefix_length = static_cast<size_t>(setting_number(options, from + "prefix_length").value_or(0));
  } else if (name == "DelimitedKeyPrefixRegionSplitPolicy") {
    policy.delimiter = setting_text(options, "DelimitedKeyPrefixRegionSplitPolicy.delimiter");
  } else if (equal_ignoring_case(type, "DelimitedKeyPrefix")) {
    policy.delimiter = setting_text(options, restriction + "delimiter");
  }
  return policy;
}

}  // namespace

double max_file_size(const Table& table) {
  return size_option(table, "MAX_FILESIZE", "hbase.hregion.max.filesize", 2 * kMiB);
}

double memstore_flush_size(const Table& table) {
  return size_option(table, "MEMSTORE_FLUSHSIZE", "hbase.hregion.memstore.flush.size", kMiB);
}

std::string_view declared_codec(const Family& family) {
  for (const std::string_view name : {"COMPRESSION_COMPACT_MAJOR", "COMPRESSION_COMPACT"}) {
    if (family.attributes.find(name) != nullptr) return family.attributes.text(name);
  }
  return family.attributes.text("COMPRESSION");
}

HFileOptions hfile_options(const Family& family) {
  const Attributes& attributes = family.attributes;
  const std::string_view codec = declared_codec(family);
  return {from_name<Codec>(codec).value_or(codec == "LZO" ? Codec::lz4 : Codec::gz),
          from_name<BlockEncoding>(attributes.text("DATA_BLOCK_ENCODING")).value_or(BlockEncoding::none),
          from_name<Bloom>(attributes.text("BLOOMFILTER")).value_or(Bloom::row),
          static_cast<size_t>(setting_number(attributes, "RowPrefixBloomFilter.prefix_length").value_or(0)),
          static_cast<size_t>(std::clamp(attributes.number("BLOCKSIZE"), kKiB, 16 * kMiB))};
}

RetentionRules retention_rules(const Family& family) {
  const Attributes& attributes = family.attributes;
  const int64_t ttl = attributes.number("TTL");
  return {std::max<int64_t>(1, attributes.number("VERSIONS")),
          std::max<int64_t>(0, attributes.number("MIN_VERSIONS")),
          ttl > 0 && ttl < kForever ? ttl * kSecondMs : 0,
          from_name<KeepDeleted>(attributes.text("KEEP_DELETED_CELLS")).value_or(KeepDeleted::no),
          attributes.flag("NEW_VERSION_BEHAVIOR")};
}

TableModel table_model(const Table& table) {
  TableModel model{.name = table.name,
                   .flush = flush_policy(table),
                   .writes_wal = table.options.text("DURABILITY") != "SKIP_WAL",
                   .servers = static_cast<size_t>(table.cluster.region_servers.value_or(1))};
  model.split = split_policy(table, model.flush.size);
  for (const Family& family : table.families) {
    model.families.push_back({.name = family.name,
                              .retention = retention_rules(family),
                              .compaction = compaction_policy(table, family, model.flush.size),
                              .block_size = static_cast<double>(hfile_options(family).block_size),
                              .has_wide_rows = family.qualifier.has_value()});
  }
  return model;
}

}  // namespace hbplan
