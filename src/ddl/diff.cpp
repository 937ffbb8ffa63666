#include "ddl/diff.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/units.h"
#include "ddl/key_change.h"
#include "ddl/write_shell.h"
#include "spec/builtin_splits.h"

namespace hbplan {
namespace {

bool shapes_files(std::string_view name) {
  static const std::set<std::string_view> names{"BLOCKSIZE",
                                                "BLOOMFILTER",
                                                "DATA_BLOCK_ENCODING",
                                                "DFS_REPLICATION",
                                                "ENCRYPTION",
                                                "ERASURE_CODING_POLICY",
                                                "IS_MOB",
                                                "MOB_THRESHOLD",
                                                "STORAGE_POLICY",
                                                "RowPrefixBloomFilter.prefix_length",
                                                "io.storefile.bloom.error.rate"};
  return names.contains(name) || name.starts_with("COMPRESS") || name.starts_with("hbase.io.compress.");
}

// Every family has a value for these, so they go back to their defaults, and the rest are removed.
bool is_always_stored(std::string_view name) {
  static const std::set<std::string_view> names{
      "BLOCKCACHE", "BLOCKSIZE",          "BLOOMFILTER",  "COMPRESSION",       "DATA_BLOCK_ENCODING",
      "IN_MEMORY",  "KEEP_DELETED_CELLS", "MIN_VERSIONS", "REPLICATION_SCOPE", "TTL",
      "VERSIONS"};
  return names.contains(name);
}

std::string shown(const AttributeDefinition& definition, const Attributes& attributes) {
  const int64_t number = attributes.number(definition.name);
  if (attributes.find(definition.name) == nullptr &&
      (definition.level == Level::table || definition.default_value.empty()))
    return "unset";
  if (definition.type == ValueType::ttl)
    return number == kForever ? "forever"
                              : fmt::format("{} s ({})", number, format_duration(number * kSecondMs));
  return std::string(attributes.text(definition.name));
}

Change judge(std::string_view name, const Attributes& before, const Attributes& after) {
  const auto falls = [&](std::string_view which) {
    return name == which && after.number(name) < before.number(name);
  };
  if (falls("TTL"))
    return {.cost = Cost::loses_data, .effect = "older cells vanish at once, also those already written"};
  if (falls("VERSIONS"))
    return {.cost = Cost::loses_data,
            .effect = "older versions are hidden at once, and compactions remove them"};
  if (falls("MIN_VERSIONS") && after.number("TTL") != kForever)
    return {.cost = Cost::loses_data, .effect = "expired cells that it kept vanish at once"};
  const bool keeps_less =
      name == "KEEP_DELETED_CELLS" &&
      (after.text(name) == "FALSE" ||
       (after.text(name) == "TTL" && after.number("TTL") != kForever && before.text(name) == "TRUE"));
  if (keeps_less)
    return {.cost = Cost::loses_data, .effect = "compactions remove the deleted cells that it kept"};
  if (shapes_files(name))
    return {.cost = Cost::after_compaction, .effect = "new files have it; `major_compact` rewrites the rest"};
  if (name == "TTL" || name == "VERSIONS")
    return {.cost = Cost::online, .effect = "cells that no compaction has removed yet may show again"};
  return {.cost = Cost::online};
}

std::map<std::string, std::string> as_map(const std::vector<Setting>& settings,
                                          const std::vector<Setting>& more) {
  std::map<std::string, std::string> map;
  for (const std::vector<Setting>* list : {&settings, &more}) {
    for (const Setting& setting : *list) map[setting.name] = setting.value;
  }
  return map;
}

// Nothing where the planner decides or the source does not say.
std::optional<std::vector<Bytes>> boundaries_of(const Splits& splits) {
  if (splits.kind == Splits::Kind::algorithm) return builtin_splits(splits.algorithm, *splits.regions);
  if (splits.kind == Splits::Kind::planned || splits.kind == Splits::Kind::unknown) return std::nullopt;
  std::vector<Bytes> keys;
  for (const SplitKey& key : splits.keys) keys.push_back(key.bytes);
  std::sort(keys.begin(), keys.end());
  return keys;
}

class TableComparison {
 public:
  TableComparison(const Table& before, const Table& after)
      : before_(before), after_(after), diff_{.table = before.name} {}

  TableDiff run() {
    if (before_.name_space() != after_.name_space() || before_.qualifier() != after_.qualifier())
      add(Cost::needs_rewrite, fmt::format("the name: {} -> {}", before_.name, after_.name),
          "HBase cannot rename a table: take a snapshot and clone it");
    for (const std::string& change : key_changes(before_, after_))
      add(Cost::needs_rewrite, change, "stored rows keep their old keys: copy them into a new table");
    for (const std::string& change : column_changes(before_, after_))
      add(Cost::needs_rewrite, change, "stored cells stay where they are: copy them");
    compare_families();
    add_hash(compare(before_.options, after_.options, Level::table, ""));
    compare_splits();
    alter(hashes_);
    const bool needs_disabling = after_.hbase.major == 1 && before_.options.number("REGION_REPLICATION") !=
                                                                after_.options.number("REGION_REPLICATION");
    if (needs_disabling)
      diff_.statements =
          fmt::format("disable {0}\n{1}enable {0}\n", ruby_literal(before_.name), diff_.statements);
    std::stable_sort(diff_.changes.begin(), diff_.changes.end(),
                     [](const Change& a, const Change& b) { return a.cost > b.cost; });
    return diff_;
  }

 private:
  void add(Cost cost, std::string what, std::string effect = "") {
    diff_.changes.push_back({cost, std::move(what), std::move(effect)});
  }

  void add_hash(const std::vector<std::string>& pairs) {
    if (!pairs.empty()) hashes_.push_back("{" + join(pairs, ", ") + "}");
  }

  void alter(const std::vector<std::string>& hashes) {
    if (!hashes.empty())
      diff_.statements += fmt::format("alter {},{}{}\n", ruby_literal(before_.name),
                                      hashes.size() > 1 ? "\n  " : " ", join(hashes, ",\n  "));
  }

  void compare_families() {
    std::map<std::string_view, const Family*> gone;
    for (const Family& family : before_.families) gone[family.name] = &family;
    for (const Family& family : after_.families) {
      const auto old = gone.extract(family.name);
      const std::string name = "NAME => " + ruby_literal(family.name),
                        prefix = fmt::format("family `{}`: ", family.name);
      std::vector<std::string> pairs =
          old ? compare(old.mapped()->attributes, family.attributes, Level::family, prefix)
              : shell_pairs(family.attributes);
      if (!old) add(Cost::online, prefix + "added");
      if (!old || !pairs.empty()) pairs.insert(pairs.begin(), name);
      add_hash(pairs);
      // The shell sets VERSIONS first, and checks it against the old MIN_VERSIONS.
      const bool sets_versions = !after_.is_partial || family.attributes.find("VERSIONS") != nullptr;
      if (old && sets_versions &&
          family.attributes.number("VERSIONS") < old.mapped()->attributes.number("MIN_VERSIONS"))
        alter({fmt::format("{{{}, MIN_VERSIONS => {}}}", name, family.attributes.number("MIN_VERSIONS"))});
    }
    if (after_.is_partial) return;
    for (const auto& [name, family] : gone) {
      add(Cost::loses_data, fmt::format("family `{}`: dropped", name), "all its cells are deleted");
      add_hash({"NAME => " + ruby_literal(name), "METHOD => 'delete'"});
    }
  }

  // The pairs that make the change. An empty setting removes what has its name.
  std::vector<std::string> compare(const Attributes& before, const Attributes& after, Level level,
                                   const std::string& prefix) {
    Attributes changed(level);
    for (const AttributeDefinition& definition : attribute_definitions()) {
      if (definition.level != level) continue;
      const std::string_view name = definition.name;
      const bool was_set = before.find(name) != nullptr, is_set = after.find(name) != nullptr;
      // A table's size limits default to the cluster's, whatever those are.
      const bool is_same =
          before.text(name) == after.text(name) &&
          (was_set == is_set || level == Level::family || definition.type != ValueType::size);
      if (is_same || (!is_set && after_.is_partial)) continue;
      Change change = judge(name, before, after);
      add(change.cost,
          fmt::format("{}{} {} -> {}", prefix, name,
                      !was_set && before_.is_partial ? "unknown" : shown(definition, before),
                      shown(definition, after)),
          change.effect);
      if (is_set || is_always_stored(name)) {
        changed.set({&definition, std::string(after.text(name))});
      } else {
        changed.metadata.push_back({std::string(name)});
      }
    }
    if (level == Level::table && after_.hbase.major >= 2) {  // One map holds both.
      compare_settings(as_map(before.configuration, before.metadata),
                       as_map(after.configuration, after.metadata), prefix, changed.configuration);
    } else {
      compare_settings(as_map(before.configuration, {}), as_map(after.configuration, {}), prefix,
                       changed.configuration);
      compare_settings(as_map(before.metadata, {}), as_map(after.metadata, {}), prefix, changed.metadata);
    }
    return shell_pairs(changed);
  }

  void compare_settings(std::map<std::string, std::string> before, std::map<std::string, std::string> after,
                        const std::string& prefix, std::vector<Setting>& changed) {
    for (const auto& [name, value] : before) after.try_emplace(name, after_.is_partial ? value : "");
    for (const auto& [name, value] : after) {
      const std::string& old = before[name];
      if (old == value) continue;
      add(shapes_files(name) ? Cost::after_compaction : Cost::online,
          fmt::format("{}{} {} -> {}", prefix, name, old.empty() ? "unset" : old,
                      value.empty() ? "unset" : value));
      changed.push_back({name, value});
    }
  }

  void compare_splits() {
    const auto old = boundaries_of(before_.splits), fresh = boundaries_of(after_.splits);
    const int64_t from = old ? old->size() + 1 : before_.splits.regions.value_or(0),
                  to = fresh ? fresh->size() + 1 : after_.splits.regions.value_or(0);
    if (from == 0 || to == 0 || (from == to && (!old || !fresh || old == fresh))) return;
    add(Cost::online, from == to ? "the split keys" : fmt::format("the regions: {} -> {}", from, to),
        "no `alter` does this: use `split` and `merge_region`, which depend on the regions of the moment");
  }

  const Table &before_, &after_;
  TableDiff diff_;
  std::vector<std::string> hashes_;
};

}  // namespace

std::vector<TableDiff> diff_tables(const std::vector<Table>& before, const std::vector<Table>& after,
                                   const std::function<std::string(const Table&)>& create) {
  const bool is_pair = before.size() == 1 && after.size() == 1;
  const auto key_of = [&](const Table& table) {
    return is_pair ? "" : fmt::format("{}:{}", table.name_space(), table.qualifier());
  };
  std::map<std::string, const Table*> gone;
  for (const Table& table : before) gone[key_of(table)] = &table;
  std::vector<TableDiff> diffs;
  for (const Table& table : after) {
    if (const auto old = gone.extract(key_of(table))) {
      diffs.push_back(TableComparison(*old.mapped(), table).run());
    } else {
      diffs.push_back({table.name, {{Cost::online, "the table: added"}}, create(table)});
    }
  }
  for (const auto& [key, table] : gone) {
    diffs.push_back({table->name,
                     {{Cost::loses_data, "the table: dropped", "all its rows are deleted"}},
                     fmt::format("disable {0}\ndrop {0}\n", ruby_literal(table->name))});
  }
  std::erase_if(diffs, [](const TableDiff& diff) { return diff.changes.empty(); });
  return diffs;
}

}  // namespace hbplan
