#include "model/change_cost.h"

#include <algorithm>
#include <stdexcept>

#include "base/units.h"
#include "model/names.h"
#include "model/refusals.h"
#include "model/typed_settings.h"

namespace hbplan {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

int64_t number(std::string_view text) { return parse_integer(text).value_or(0); }

// Whether the new value is lower. An old value that is not known is taken to be `most`.
bool falls(ValueChange change, int64_t most) {
  return number(change.to) < (change.from ? number(*change.from) : most);
}

Judgement online(std::string effect = "") { return {Cost::online, std::move(effect)}; }
Judgement in_new_files() {
  return {Cost::after_compaction, "new files have it; `major_compact` rewrites the rest"};
}
Judgement risky(std::string effect) { return {Cost::risky, std::move(effect)}; }
Judgement loses(std::string effect) { return {Cost::loses_data, std::move(effect)}; }

Judgement needs(std::string_view what) {
  return {.cost = Cost::unproven, .effect = fmt::format("it needs {}", what), .needs_setup = true};
}

Judgement not_known(std::string_view what) {
  return {Cost::unproven, fmt::format("{} is not known to be harmless: try it on a copy of the table", what)};
}

bool may_expire(const ChangeSite& site) {
  return site.attributes.find("TTL") != nullptr ? site.attributes.number("TTL") != kForever
                                                : site.after.is_partial;
}

Judgement keeps_more() { return online("cells that no compaction has removed yet may show again"); }

// A chore deletes expired MOB files on its own schedule, and leaves the cells that point to them.
Judgement expires_less(const ChangeSite& site) {
  if (!site.attributes.flag("IS_MOB")) return keeps_more();
  return risky("expired cells may show again though their MOB files are gone: run `major_compact` first");
}

Judgement judge_codec(std::string_view codec, const Table& before) {
  const auto uses_it = [&](const Family& family) {
    return std::ranges::any_of(family.attributes.all(), [&](const Attribute& attribute) {
      return attribute.definition->governs == Governs::codec && attribute.value == codec;
    });
  };
  if (is_among(codec, {"", "NONE", "GZ", "SNAPPY", "LZ4"}) || std::ranges::any_of(before.families, uses_it))
    return in_new_files();
  return needs(fmt::format("{} on every server: try it with CompressionTest", codec));
}

Judgement judge_deleted_cells(ValueChange change, const ChangeSite& site) {
  if (change.to == "FALSE" || (change.to == "TTL" && change.from != "FALSE" && may_expire(site)))
    return loses("compactions remove the deleted cells that it kept");
  return online("deleted cells count toward VERSIONS");
}

Judgement judge_mob(ValueChange change) {
  if (change.to == "true") return in_new_files();
  return {.cost = Cost::loses_data,
          .effect =
              "values in MOB files then read as file names. First set MOB_THRESHOLD above the largest "
              "value and run `major_compact`; turn IS_MOB off only when that has finished",
          .has_statement = false};
}

Judgement judge_file_copies(int64_t copies) {
  constexpr int64_t kMostUsual = 5, kMostInHdfs = 512;
  if (copies == 1) return risky("new files have one copy, so one failed disk loses them");
  if (copies > kMostInHdfs) return needs("a higher `dfs.replication.max` in HDFS");
  return copies > kMostUsual ? risky(fmt::format("new files take {} times their size on disk", copies))
                             : in_new_files();
}

Judgement judge_storage_policy(std::string_view policy) {
  if (policy == "LAZY_PERSIST")
    return risky("HDFS holds new files in memory first, so a restart may lose them");
  // These fall back on plain disks.
  if (is_among(policy, {"", "NONE", "HOT", "WARM", "ONE_SSD", "ALL_SSD"})) return in_new_files();
  return needs("that kind of storage in HDFS");
}

Judgement judge_durability(ValueChange change) {
  const auto strength = [](std::string_view level) {
    return level == "SKIP_WAL"                      ? 0
           : is_among(level, {"ASYNC_WAL", "true"}) ? 1
           : level == "FSYNC_WAL"                   ? 3
                                                    : 2;
  };
  if (strength(change.to) >= strength(change.from.value_or("USE_DEFAULT"))) return online();
  return risky("a crash may lose writes that clients were told are stored");
}

// HBase ships an edit only if its family's scope is exactly 1; see ScopeWALEntryFilter.
Judgement judge_replication_scope(ValueChange change) {
  if (number(change.to) == 1) return online("new writes go to the peer clusters, which must have the family");
  if (!change.from || number(*change.from) == 1)
    return risky("peer clusters get no more writes, and never catch up on them");
  return number(change.to) == 0 ? online()
                                : risky("peer clusters get no writes: only a scope of 1 ships them");
}

Judgement judge_replicas(ValueChange change, HBaseVersion version) {
  constexpr int64_t kMostUsual = 3;
  if (number(change.to) > kMostUsual)
    return risky(fmt::format("every region is opened {} times, each with its own memory", change.to));
  if (falls(change, kMostUsual)) return risky("reads have fewer replicas to turn to when a server fails");
  return must_disable_for_replicas(version) ? risky(std::string(kDisablesTable)) : online();
}

// HBase accepts sizes far outside these ranges, and a table under load then suffers.
std::optional<Judgement> judge_unusual_size(std::string_view name, std::string_view value) {
  struct Usual {
    std::string_view attribute, setting;
    int64_t least, most;
    std::string_view below, above;
  };
  constexpr Usual kUsual[]{
      {"MAX_FILESIZE", "hbase.hregion.max.filesize", 1024 * kMiB, 100 * (1024 * kMiB),
       "regions split into very many", "regions grow too large to compact or to share their load"},
      {"MEMSTORE_FLUSHSIZE", "hbase.hregion.memstore.flush.size", 32 * kMiB, 1024 * kMiB,
       "small files pile up, and writes block",
       "one region can fill a server's memory, which blocks all its writes"},
      {"BLOCKSIZE", "", 4096, kMiB, "block indexes crowd out the cache",
       "every get reads and caches a large block"}};
  const std::optional<int64_t> bytes = parse_integer(value);
  for (const Usual& usual : kUsual) {
    if (!bytes || (name != usual.attribute && name != usual.setting)) continue;
    if (*bytes < usual.least)
      return risky(fmt::format("below {}, {}", format_bytes(usual.least), usual.below));
    if (*bytes > usual.most) return risky(fmt::format("above {}, {}", format_bytes(usual.most), usual.above));
  }
  return std::nullopt;
}

Judgement stops_splits() { return risky("regions grow without limit, and a busy one stays on one server"); }

// These harm no cell, but some can slow a table in use until its clients fail.
Judgement judge_tuning(std::string_view name, std::string_view value, const ChangeSite& site) {
  if (name == "SPLIT_ENABLED" && value == "false") return stops_splits();
  if (name == "BLOCKCACHE" && value == "false") return risky("every read of the family's files goes to HDFS");
  if (name == "REGION_MEMSTORE_REPLICATION" && value == "false" &&
      (site.after.is_partial || site.attributes.number("REGION_REPLICATION") > 1))
    return risky("replicas show a write only after it is flushed");
  if (name.starts_with("NORMALIZ") && site.attributes.flag("NORMALIZATION_ENABLED"))
    return risky("the normalizer merges and splits regions by size, which can undo the table's split keys");
  return online();
}

Judgement judge_policy_class(ValueChange change, HBaseVersion version) {
  const auto is_stock = [&](std::string_view name) {
    if (!name.starts_with(kRegionServerPackage)) return name.empty();
    name.remove_prefix(kRegionServerPackage.size());
    return std::ranges::count(split_policy_names(version), name) > 0 ||
           is_among(name,
                    {"FlushAllStoresPolicy", "FlushAllLargeStoresPolicy", "FlushNonSloppyStoresFirstPolicy"});
  };
  if (!is_stock(change.to)) return needs("this class on every server");
  if (change.to.ends_with(".DisabledRegionSplitPolicy")) return stops_splits();
  return is_stock(change.from.value_or("")) ? online() : not_known("giving up a custom policy");
}

}  // namespace

Judgement judge_attribute(const AttributeDefinition& definition, ValueChange change, const ChangeSite& site) {
  const bool turns_on = change.to == "true";
  if (const auto unusual = judge_unusual_size(definition.name, change.to)) return *unusual;
  switch (definition.governs) {
    case Governs::tuning: return judge_tuning(definition.name, change.to, site);
    case Governs::file_layout:
    case Governs::mob_files: return in_new_files();
    case Governs::codec: return judge_codec(change.to, site.before);
    case Governs::block_encoding:
      return change.to == "PREFIX_TREE" ? risky("HBase 2 cannot read the files") : in_new_files();
    case Governs::expiry:
      return falls(change, kForever) ? loses("older cells vanish at once, also those already written")
                                     : expires_less(site);
    case Governs::most_versions:
      return falls(change, kForever) ? loses("older versions are hidden at once, and compactions remove them")
                                     : keeps_more();
    case Governs::least_versions:
      if (!may_expire(site)) return online();
      return falls(change, kForever) ? loses("expired cells that it kept vanish at once")
                                     : expires_less(site);
    case Governs::deleted_cells: return judge_deleted_cells(change, site);
    case Governs::version_rules:
      return turns_on
                 ? risky("reads may return other cells: deletes and VERSIONS follow the order of writing")
                 : loses("cells that were written after a delete with a later timestamp vanish");
    case Governs::mob: return judge_mob(change);
    case Governs::encryption:
      return change.to.empty() ? risky("new files are not encrypted, and compactions decrypt the rest")
                               : needs("this cipher and a key provider on every server");
    case Governs::peer_replication: return judge_replication_scope(change);
    case Governs::file_copies: return judge_file_copies(number(change.to));
    case Governs::storage_policy: return judge_storage_policy(change.to);
    case Governs::erasure_coding: return needs("HDFS 3, with the policy enabled and enough data nodes");
    case Governs::durability: return judge_durability(change);
    case Governs::writing: return turns_on ? risky("every write fails") : online();
    case Governs::compaction:
      return turns_on ? online() : risky("files pile up, reads slow down, and writes may block");
    case Governs::policy_class: return judge_policy_class(change, site.after.hbase);
    case Governs::region_replicas: return judge_replicas(change, site.after.hbase);
    case Governs::access: return risky("the owner has every permission on the table");
  }
  throw std::logic_error("an attribute governs nothing");
}

Judgement judge_setting(std::string_view name, ValueChange change, const ChangeSite& site) {
  if (name == kFileTracker) {
    return {.cost = Cost::risky,
            .effect = "HBase refuses this in an `alter`: keep the old value, or run `change_sft`",
            .has_statement = false};
  }
  if (name == "hbase.io.compress.zstd.dictionary") {
    return {.cost = Cost::risky,
            .effect = "a file can be read only with the dictionary that it was written with",
            .needs_setup = true};
  }
  if (name == "hbase.regionserver.region.split.policy") return judge_policy_class(change, site.after.hbase);
  const KnownSetting* known = find_known_setting(name);
  if (known == nullptr || !known->harmless) return not_known("this setting");
  if (const auto unusual = judge_unusual_size(name, change.to)) return *unusual;
  if (!change.to.empty() && !known->is_harmless(change.to)) return not_known("this value");
  return known->shapes_files ? in_new_files() : online();
}

Judgement judge_coprocessor(ValueChange change) {
  if (change.to.empty()) return risky("what it does stops, such as keeping an index or checking access");
  return needs("this class on every server; one that fails to load stops the region server");
}

}  // namespace hbplan
