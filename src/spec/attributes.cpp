#include "spec/attributes.h"

#include <algorithm>
#include <stdexcept>

#include "base/units.h"

namespace hbplan {

std::span<const AttributeDefinition> attribute_definitions() {
  using enum Level;
  using enum ValueType;
  static const std::vector<AttributeDefinition::Choice> codecs{
      {"NONE"}, {"GZ"}, {"SNAPPY"}, {"LZO"}, {"LZ4"}, {"BZIP2"}, {"ZSTD"}, {"LZMA", 2}, {"BROTLI", 2}};
  // clang-format off
  static const std::vector<AttributeDefinition> definitions{
    {"VERSIONS", family, int32, "1", "setMaxVersions({})"},
    {"MIN_VERSIONS", family, int32, "0", "setMinVersions({})"},
    {"TTL", family, ttl, "2147483647", "setTimeToLive({})"},
    {"KEEP_DELETED_CELLS", family, choice, "FALSE", "setKeepDeletedCells(KeepDeletedCells.{})",
     {{"FALSE"}, {"TRUE"}, {"TTL"}}},
    {"COMPRESSION", family, choice, "NONE", "setCompressionType(Compression.Algorithm.{})", codecs},
    {"COMPRESSION_COMPACT", family, choice, "", "setCompactionCompressionType(Compression.Algorithm.{})", codecs},
    {"COMPRESSION_COMPACT_MAJOR", family, choice, "", "setMajorCompactionCompressionType(Compression.Algorithm.{})",
     codecs, 2},
    {"COMPRESSION_COMPACT_MINOR", family, choice, "", "setMinorCompactionCompressionType(Compression.Algorithm.{})",
     codecs, 2},
    {"DATA_BLOCK_ENCODING", family, exact_choice, "NONE", "setDataBlockEncoding(DataBlockEncoding.{})",
     {{"NONE"}, {"PREFIX"}, {"DIFF"}, {"FAST_DIFF"}, {"ROW_INDEX_V1"}, {"PREFIX_TREE", 1, 1}}},
    {"BLOOMFILTER", family, choice, "ROW", "setBloomFilterType(BloomType.{})",
     {{"NONE"}, {"ROW"}, {"ROWCOL"}, {"ROWPREFIX_FIXED_LENGTH", 2}}},
    {"BLOCKSIZE", family, size, "65536", "setBlocksize({})"},
    {"BLOCKCACHE", family, boolean, "true", "setBlockCacheEnabled({})"},
    {"IN_MEMORY", family, boolean, "false", "setInMemory({})"},
    {"CACHE_DATA_ON_WRITE", family, boolean, "false", "setCacheDataOnWrite({})"},
    {"CACHE_INDEX_ON_WRITE", family, boolean, "false", "setCacheIndexesOnWrite({})"},
    {"CACHE_BLOOMS_ON_WRITE", family, boolean, "false", "setCacheBloomsOnWrite({})"},
    {"CACHE_DATA_IN_L1", family, boolean, "false", "", {}, 1, 1},
    {"EVICT_BLOCKS_ON_CLOSE", family, boolean, "false", "setEvictBlocksOnClose({})"},
    {"PREFETCH_BLOCKS_ON_OPEN", family, boolean, "false", "setPrefetchBlocksOnOpen({})"},
    {"COMPRESS_TAGS", family, boolean, "true", "setCompressTags({})"},
    {"REPLICATION_SCOPE", family, int32, "0", "setScope({})"},
    {"DFS_REPLICATION", family, int32, "0", "setDFSReplication((short) {})"},
    {"STORAGE_POLICY", family, text, "", "setStoragePolicy({})"},
    {"ENCRYPTION", family, text, "", "setEncryptionType({})"},
    {"IN_MEMORY_COMPACTION", family, exact_choice, "", "setInMemoryCompaction(MemoryCompactionPolicy.{})",
     {{"NONE"}, {"BASIC"}, {"EAGER"}, {"ADAPTIVE"}}, 2},
    {"IS_MOB", family, boolean, "false", "setMobEnabled({})", {}, 2},
    {"MOB_THRESHOLD", family, int64, "102400", "setMobThreshold({}L)", {}, 2},
    {"MOB_COMPACT_PARTITION_POLICY", family, choice, "DAILY",
     "setMobCompactPartitionPolicy(MobCompactPartitionPolicy.{})", {{"DAILY"}, {"WEEKLY"}, {"MONTHLY"}}, 2},
    {"NEW_VERSION_BEHAVIOR", family, boolean, "false", "setNewVersionBehavior({})", {}, 2},

    {"MAX_FILESIZE", table, size, "10737418240", "setMaxFileSize({}L)"},
    {"MEMSTORE_FLUSHSIZE", table, size, "134217728", "setMemStoreFlushSize({}L)"},
    {"DURABILITY", table, exact_choice, "USE_DEFAULT", "setDurability(Durability.{})",
     {{"USE_DEFAULT"}, {"SKIP_WAL"}, {"ASYNC_WAL"}, {"SYNC_WAL"}, {"FSYNC_WAL"}}},
    {"SPLIT_POLICY", table, text, "", "setRegionSplitPolicyClassName({})"},
    {"FLUSH_POLICY", table, text, "", "setFlushPolicyClassName({})"},
    {"READONLY", table, boolean, "false", "setReadOnly({})"},
    {"COMPACTION_ENABLED", table, boolean, "true", "setCompactionEnabled({})"},
    {"SPLIT_ENABLED", table, boolean, "true", "setSplitEnabled({})", {}, 2},
    {"MERGE_ENABLED", table, boolean, "true", "setMergeEnabled({})", {}, 2},
    {"NORMALIZATION_ENABLED", table, boolean, "false", "setNormalizationEnabled({})"},
    {"NORMALIZER_TARGET_REGION_COUNT", table, int32, "", "setNormalizerTargetRegionCount({})"},
    {"NORMALIZER_TARGET_REGION_SIZE", table, int64, "", "setNormalizerTargetRegionSize({}L)"},
    {"NORMALIZER_TARGET_REGION_SIZE_MB", table, int64, "", "setNormalizerTargetRegionSize({}L)", {}, 2},
    {"REGION_REPLICATION", table, int32, "1", "setRegionReplication({})"},
    {"REGION_MEMSTORE_REPLICATION", table, boolean, "true", "setRegionMemStoreReplication({})"},
    {"PRIORITY", table, int32, "0", "setPriority({})"},
    {"ERASURE_CODING_POLICY", table, text, "", "setErasureCodingPolicy({})", {}, 2},
    {"OWNER", table, text, "", "", {}, 1, 2},
    {"DEFERRED_LOG_FLUSH", table, boolean, "false", "", {}, 1, 1},
  };
  // clang-format on
  return definitions;
}

std::vector<std::string_view> AttributeDefinition::choices_in(HBaseVersion version) const {
  std::vector<std::string_view> names;
  for (const Choice& choice : choices) {
    if (choice.since <= version.major && version.major <= choice.until) names.push_back(choice.name);
  }
  return names;
}

const AttributeDefinition* find_attribute(Level level, std::string_view name) {
  for (const AttributeDefinition& definition : attribute_definitions()) {
    if (definition.level == level && definition.name == name) return &definition;
  }
  return nullptr;
}

void Attributes::set(Attribute attribute) {
  unset(attribute.definition->name);
  set_.push_back(std::move(attribute));
}

void Attributes::unset(std::string_view name) {
  std::erase_if(set_, [&](const Attribute& attribute) { return attribute.definition->name == name; });
}

const Attribute* Attributes::find(std::string_view name) const {
  const auto found =
      std::find_if(set_.begin(), set_.end(), [&](const Attribute& a) { return a.definition->name == name; });
  return found == set_.end() ? nullptr : &*found;
}

std::string_view Attributes::text(std::string_view name) const {
  if (const Attribute* attribute = find(name)) return attribute->value;
  if (const AttributeDefinition* definition = find_attribute(level_, name)) return definition->default_value;
  throw std::logic_error("no attribute is named " + std::string(name));
}

int64_t Attributes::number(std::string_view name) const { return parse_integer(text(name)).value_or(0); }

Span Attributes::span(std::string_view name) const {
  const Attribute* attribute = find(name);
  return attribute != nullptr ? attribute->span : Span{};
}

const Setting* Attributes::setting(std::string_view name) const {
  for (const std::vector<Setting>* settings : {&metadata, &configuration}) {
    const auto found =
        std::find_if(settings->begin(), settings->end(), [&](const Setting& s) { return s.name == name; });
    if (found != settings->end()) return &*found;
  }
  return nullptr;
}

}  // namespace hbplan
