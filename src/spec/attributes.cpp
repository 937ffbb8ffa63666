#include "spec/attributes.h"

#include <algorithm>
#include <stdexcept>

#include "base/expect.h"
#include "base/text.h"
#include "base/units.h"

namespace hbplan {
namespace {

constexpr Availability kAlways;
constexpr Availability since(int major, int minor) { return {.since = {major, minor}}; }
constexpr Availability before(int major) { return {.removed_in = {major, 0}}; }

}  // namespace

std::string HBaseVersion::text() const { return fmt::format("{}.{}", major, minor); }

bool Availability::includes(HBaseVersion version) const {
  return since <= version && version < removed_in && !(skips_2_0 && version == HBaseVersion{2, 0});
}

std::string Availability::why_not(HBaseVersion version) const {
  if (version >= removed_in) return "it was removed in " + removed_in.text();
  return fmt::format("it came with {}{}", since.text(), skips_2_0 ? " and 2.1" : "");
}

std::span<const AttributeDefinition> attribute_definitions() {
  using enum Governs;
  using enum Level;
  using enum ValueType;
  constexpr Availability kNormalizerTargets{.since = {1, 7}, .skips_2_0 = true};
  // clang-format off
  static const std::vector<AttributeDefinition::Choice> codecs{
    {"NONE"}, {"GZ"}, {"SNAPPY"}, {"LZO"}, {"LZ4"}, {"BZIP2", since(1, 3)}, {"ZSTD", since(1, 1)},
    {"LZMA", since(2, 5)}, {"BROTLI", since(2, 5)}};
  static const std::vector<AttributeDefinition> definitions{
    {"VERSIONS", family, int32, most_versions, "1", "setMaxVersions({})"},
    {"MIN_VERSIONS", family, int32, least_versions, "0", "setMinVersions({})"},
    {"TTL", family, ttl, expiry, "2147483647", "setTimeToLive({})"},
    {"KEEP_DELETED_CELLS", family, choice, deleted_cells, "FALSE", "setKeepDeletedCells(KeepDeletedCells.{})",
     kAlways, {{"FALSE"}, {"TRUE"}, {"TTL"}}},
    {"COMPRESSION", family, choice, codec, "NONE", "setCompressionType(Compression.Algorithm.{})", kAlways, codecs},
    {"COMPRESSION_COMPACT", family, choice, codec, "", "setCompactionCompressionType(Compression.Algorithm.{})",
     kAlways, codecs},
    {"COMPRESSION_COMPACT_MAJOR", family, choice, codec, "",
     "setMajorCompactionCompressionType(Compression.Algorithm.{})", since(2, 5), codecs},
    {"COMPRESSION_COMPACT_MINOR", family, choice, codec, "",
     "setMinorCompactionCompressionType(Compression.Algorithm.{})", since(2, 5), codecs},
    {"DATA_BLOCK_ENCODING", family, exact_choice, block_encoding, "NONE", "setDataBlockEncoding(DataBlockEncoding.{})",
     kAlways, {{"NONE"}, {"PREFIX"}, {"DIFF"}, {"FAST_DIFF"}, {"ROW_INDEX_V1", since(1, 4)}, {"PREFIX_TREE", before(2)}}},
    {"BLOOMFILTER", family, choice, file_layout, "ROW", "setBloomFilterType(BloomType.{})",
     kAlways, {{"NONE"}, {"ROW"}, {"ROWCOL"}, {"ROWPREFIX_FIXED_LENGTH", since(2, 2)}}},
    {"BLOCKSIZE", family, size, file_layout, "65536", "setBlocksize({})"},
    {"BLOCKCACHE", family, boolean, tuning, "true", "setBlockCacheEnabled({})"},
    {"IN_MEMORY", family, boolean, tuning, "false", "setInMemory({})"},
    {"CACHE_DATA_ON_WRITE", family, boolean, tuning, "false", "setCacheDataOnWrite({})"},
    {"CACHE_INDEX_ON_WRITE", family, boolean, tuning, "false", "setCacheIndexesOnWrite({})"},
    {"CACHE_BLOOMS_ON_WRITE", family, boolean, tuning, "false", "setCacheBloomsOnWrite({})"},
    {"CACHE_DATA_IN_L1", family, boolean, tuning, "false", "", before(2)},
    {"EVICT_BLOCKS_ON_CLOSE", family, boolean, tuning, "false", "setEvictBlocksOnClose({})"},
    {"PREFETCH_BLOCKS_ON_OPEN", family, boolean, tuning, "false", "setPrefetchBlocksOnOpen({})"},
    {"COMPRESS_TAGS", family, boolean, file_layout, "true", "setCompressTags({})"},
    {"REPLICATION_SCOPE", family, int32, peer_replication, "0", "setScope({})"},
    {"DFS_REPLICATION", family, int32, file_copies, "0", "setDFSReplication((short) {})", since(1, 2)},
    {"STORAGE_POLICY", family, text, storage_policy, "", "setStoragePolicy({})", since(1, 5)},
    {"ENCRYPTION", family, text, encryption, "", "setEncryptionType({})"},
    {"IN_MEMORY_COMPACTION", family, exact_choice, tuning, "", "setInMemoryCompaction(MemoryCompactionPolicy.{})",
     since(2, 0), {{"NONE"}, {"BASIC"}, {"EAGER"}, {"ADAPTIVE"}}},
    {"IS_MOB", family, boolean, mob, "false", "setMobEnabled({})", since(2, 0)},
    {"MOB_THRESHOLD", family, int64, mob_files, "102400", "setMobThreshold({}L)", since(2, 0)},
    {"MOB_COMPACT_PARTITION_POLICY", family, choice, mob_files, "DAILY",
     "setMobCompactPartitionPolicy(MobCompactPartitionPolicy.{})", since(2, 0), {{"DAILY"}, {"WEEKLY"}, {"MONTHLY"}}},
    {"NEW_VERSION_BEHAVIOR", family, boolean, version_rules, "false", "setNewVersionBehavior({})", since(2, 0)},

    {"MAX_FILESIZE", table, size, tuning, "10737418240", "setMaxFileSize({}L)"},
    {"MEMSTORE_FLUSHSIZE", table, size, tuning, "134217728", "setMemStoreFlushSize({}L)"},
    {"DURABILITY", table, exact_choice, durability, "USE_DEFAULT", "setDurability(Durability.{})",
     kAlways, {{"USE_DEFAULT"}, {"SKIP_WAL"}, {"ASYNC_WAL"}, {"SYNC_WAL"}, {"FSYNC_WAL"}}},
    {"SPLIT_POLICY", table, text, policy_class, "", "setRegionSplitPolicyClassName({})"},
    {"FLUSH_POLICY", table, text, policy_class, "", "setFlushPolicyClassName({})", since(1, 1)},
    {"READONLY", table, boolean, writing, "false", "setReadOnly({})"},
    {"COMPACTION_ENABLED", table, boolean, compaction, "true", "setCompactionEnabled({})"},
    {"SPLIT_ENABLED", table, boolean, tuning, "true", "setSplitEnabled({})", since(2, 2)},
    {"MERGE_ENABLED", table, boolean, tuning, "true", "setMergeEnabled({})", since(2, 2)},
    {"NORMALIZATION_ENABLED", table, boolean, tuning, "false", "setNormalizationEnabled({})", since(1, 2)},
    {"NORMALIZER_TARGET_REGION_COUNT", table, int32, tuning, "", "setNormalizerTargetRegionCount({})",
     kNormalizerTargets},
    {"NORMALIZER_TARGET_REGION_SIZE", table, int64, tuning, "", "setNormalizerTargetRegionSize({}L)",
     kNormalizerTargets},
    {"NORMALIZER_TARGET_REGION_SIZE_MB", table, int64, tuning, "", "setNormalizerTargetRegionSize({}L)", since(2, 5)},
    {"REGION_REPLICATION", table, int32, region_replicas, "1", "setRegionReplication({})"},
    {"REGION_MEMSTORE_REPLICATION", table, boolean, tuning, "true", "setRegionMemStoreReplication({})", since(1, 1)},
    {"PRIORITY", table, int32, tuning, "0", "setPriority({})", since(1, 3)},
    // The first betas of 3.0 have no setter for it.
    {"ERASURE_CODING_POLICY", table, text, erasure_coding, "", "", since(2, 6)},
    {"OWNER", table, text, access, "", "", before(3)},
    {"DEFERRED_LOG_FLUSH", table, boolean, durability, "false", "", before(2)},
  };
  // clang-format on
  return definitions;
}

std::vector<std::string_view> AttributeDefinition::choices_in(HBaseVersion version) const {
  std::vector<std::string_view> names;
  for (const Choice& choice : choices) {
    if (choice.versions.includes(version)) names.push_back(choice.name);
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
  expect(attribute.definition != nullptr && attribute.definition->level == level_);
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
