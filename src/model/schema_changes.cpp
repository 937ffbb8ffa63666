#include "model/schema_changes.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/units.h"
#include "model/coprocessors.h"

namespace hbplan {
namespace {

using Kind = PartChanges::Kind;
using Known = std::optional<std::string_view>;

// Every family has a value for these, so they go back to their defaults, and the rest are removed.
bool is_always_stored(std::string_view name) {
  static const std::set<std::string_view> names{
      "BLOCKCACHE", "BLOCKSIZE",          "BLOOMFILTER",  "COMPRESSION",       "DATA_BLOCK_ENCODING",
      "IN_MEMORY",  "KEEP_DELETED_CELLS", "MIN_VERSIONS", "REPLICATION_SCOPE", "TTL",
      "VERSIONS"};
  return names.contains(name);
}

// One family or the options, in one form of the table.
class Side {
 public:
  Side(const Attributes& given, bool is_partial) : attributes(given), is_partial_(is_partial) {
    for (const Removal& removal : given.removed) removals[removal.name] = removal.span;
  }

  // Of something that is not set.
  [[nodiscard]] Known left_out(std::string_view name, std::string_view default_value = "") const {
    return is_partial_ && !removals.contains(name) ? std::nullopt : Known(default_value);
  }

  [[nodiscard]] Known value(const AttributeDefinition& definition) const {
    const Attribute* given = attributes.find(definition.name);
    // A table's size limits default to the cluster's, whatever those are.
    const bool is_of_cluster = definition.level == Level::table && definition.type == ValueType::size;
    return given != nullptr ? Known(given->value)
                            : left_out(definition.name, is_of_cluster ? "" : definition.default_value);
  }

  [[nodiscard]] Span removed_at(std::string_view name) const {
    const auto found = removals.find(name);
    return found == removals.end() ? Span() : found->second;
  }

  [[nodiscard]] std::string shown(const AttributeDefinition& definition) const {
    const Known text = value(definition);
    if (!text) return "unknown";
    if (text->empty() || (definition.level == Level::table && attributes.find(definition.name) == nullptr))
      return "unset";
    if (definition.type != ValueType::ttl) return std::string(*text);
    const int64_t seconds = attributes.number(definition.name);
    return seconds == kForever ? "forever"
                               : fmt::format("{} s ({})", seconds, format_duration(seconds * kSecondMs));
  }

  const Attributes& attributes;
  std::map<std::string_view, Span> removals;

 private:
  bool is_partial_;
};

std::string shown(Known text) { return !text ? "unknown" : text->empty() ? "unset" : std::string(*text); }

class PartComparison {
 public:
  PartComparison(Side before, Side after, const ChangeSite& site, Kind kind, const std::string& family)
      : before_(std::move(before)),
        after_(std::move(after)),
        site_(site),
        level_(kind == Kind::options ? Level::table : Level::family),
        part_{.kind = kind, .family = family, .edit = Attributes(level_)} {}

  PartChanges run() {
    for (const AttributeDefinition& definition : attribute_definitions()) {
      if (definition.level == level_) compare_attribute(definition);
    }
    const Attributes &old = before_.attributes, &fresh = after_.attributes;
    Attributes& edit = part_.edit;
    compare_settings(old.configuration, fresh.configuration, edit.configuration);
    compare_settings(old.metadata, fresh.metadata, edit.metadata);
    if (level_ == Level::table) compare_coprocessors();
    add_removals_of_the_unknown();
    return std::move(part_);
  }

 private:
  Change& add(Judgement judgement, const std::string& what, Span span) {
    const std::string prefix = level_ == Level::family ? fmt::format("family `{}`: ", part_.family) : "";
    return part_.changes.emplace_back(Change{std::move(judgement), prefix + what, std::move(span)});
  }

  void compare_attribute(const AttributeDefinition& definition) {
    const std::string_view name = definition.name;
    const Known from = before_.value(definition), to = after_.value(definition);
    const bool is_written = after_.attributes.find(name) != nullptr || after_.removals.contains(name);
    if (!to || from == to || (!from && !is_written)) return;
    Change& change =
        add(judge_attribute(definition, {from, *to}, site_),
            fmt::format("{} {} -> {}", name, before_.shown(definition), after_.shown(definition)),
            after_.attributes.span(name).or_else(after_.removed_at(name)));
    change.attribute = &definition;
    if (!from && change.cost >= Cost::risky) {
      const bool is_harmless_from_default =
          *to == definition.default_value ||
          is_harmless(judge_attribute(definition, {definition.default_value, *to}, site_).cost);
      if (is_harmless_from_default) change.effect = "depending on the old value, " + change.effect;
      change.is_doubtful = is_harmless_from_default && *to != definition.default_value;
    }
    // A family that is leaving MOB keeps its MOB attributes, since the steps that turn MOB off set them.
    if (definition.governs == Governs::mob && !change.has_statement) is_leaving_mob_ = true;
    if (!change.has_statement || (definition.governs == Governs::mob_files && is_leaving_mob_)) return;
    if (after_.attributes.find(name) != nullptr || is_always_stored(name)) {
      part_.edit.set({&definition, std::string(*to)});
      return;
    }
    part_.edit.metadata.push_back({std::string(name)});
    // A table from before 2.5 holds it under its old name.
    if (name == "NORMALIZER_TARGET_REGION_SIZE_MB" && definition.exists_in(site_.after.hbase))
      part_.edit.metadata.push_back({"NORMALIZER_TARGET_REGION_SIZE"});
  }

  void compare_settings(const std::vector<Setting>& before, const std::vector<Setting>& after,
                        std::vector<Setting>& edit) {
    std::map<std::string_view, std::pair<const Setting*, const Setting*>> pairs;
    const auto is_plain = [&](const Setting& setting) {
      return level_ == Level::family || !is_coprocessor_key(setting.name) ||
             coprocessor_class(setting.value).empty();
    };
    for (const Setting& setting : before) {
      if (is_plain(setting)) pairs[setting.name].first = &setting;
    }
    for (const Setting& setting : after) {
      if (is_plain(setting)) pairs[setting.name].second = &setting;
    }
    for (const auto& [name, pair] : pairs) {
      const auto [old, fresh] = pair;
      compare_setting(name, old != nullptr ? Known(old->value) : before_.left_out(name),
                      fresh != nullptr ? Known(fresh->value) : after_.left_out(name),
                      fresh != nullptr ? fresh->span : after_.removed_at(name), edit);
    }
  }

  void compare_setting(std::string_view name, Known from, Known to, const Span& span,
                       std::vector<Setting>& edit) {
    compared_.insert(std::string(name));
    if (!to || from == to) return;
    const bool is_coprocessor = level_ == Level::table && is_coprocessor_key(name);
    const Change& change =
        add(is_coprocessor ? judge_coprocessor({from, *to}) : judge_setting(name, {from, *to}, site_),
            fmt::format("{} {} -> {}", name, shown(from), shown(to)), span);
    if (change.has_statement) edit.push_back({std::string(name), std::string(*to)});
  }

  void compare_coprocessors() {
    const std::map<std::string, Setting> before = coprocessors_of(before_.attributes),
                                         after = coprocessors_of(after_.attributes);
    for (const auto& [name, old] : before) {
      compared_.insert({name, old.name});
      const auto fresh = after.find(name);
      if (fresh == after.end()) {
        add(judge_coprocessor({old.value, ""}), fmt::format("coprocessor `{}`: removed", name),
            after_.removed_at(coprocessor_text(name)).or_else(after_.removed_at(old.name)));
        part_.edit.metadata.push_back({old.name});
      } else if (const Setting& changed = fresh->second; changed.value != old.value) {
        add(judge_coprocessor({old.value, changed.value}),
            fmt::format("coprocessor {} -> {}", old.value, changed.value), changed.span);
        part_.edit.metadata.push_back({old.name, changed.value});
      }
    }
    for (const auto& [name, fresh] : after) {
      if (!compared_.insert(name).second) continue;
      add(judge_coprocessor({"", fresh.value}), fmt::format("coprocessor `{}`: added", name), fresh.span);
      part_.added_coprocessors.push_back(fresh.value);
    }
  }

  // Of settings that the old table may have had.
  void add_removals_of_the_unknown() {
    for (const auto& [name, span] : after_.removals) {
      if (compared_.contains(name) || before_.left_out(name) || find_attribute(level_, name) != nullptr)
        continue;
      if (const std::string class_name = coprocessor_class(name); !class_name.empty()) {
        if (compared_.contains(class_name)) continue;
        Judgement judgement = judge_coprocessor({std::nullopt, ""});
        judgement.has_statement = false;
        add(judgement, fmt::format("coprocessor `{}`: removed", class_name), span);
      } else {
        compare_setting(name, std::nullopt, "", span, part_.edit.configuration);
      }
    }
  }

  Side before_, after_;
  const ChangeSite& site_;
  Level level_;
  PartChanges part_;
  std::set<std::string, std::less<>> compared_;  // Settings, and the classes of coprocessors.
  bool is_leaving_mob_ = false;
};

PartChanges compare_family(const Table& before, const Table& after, const Family* old, const Family& family) {
  const Attributes nothing(Level::family);
  const bool is_added = old == nullptr && !before.is_defined_elsewhere;
  PartChanges part =
      PartComparison({old != nullptr ? old->attributes : nothing, before.is_partial && !is_added},
                     {family.attributes, after.is_partial}, {before, after, family.attributes},
                     is_added ? Kind::added_family : Kind::family, family.name)
          .run();
  if (is_added) {
    // It has no cells to harm, but the table's regions must open with it.
    std::erase_if(part.changes,
                  [](const Change& change) { return change.cost != Cost::unproven && !change.needs_setup; });
    part.edit = family.attributes;
  }
  if (old == nullptr) {
    part.changes.push_back(
        {{Cost::online},
         fmt::format("family `{}`: added{}", family.name, is_added ? "" : " if it is missing"),
         family.span});
  }
  return part;
}

}  // namespace

std::vector<PartChanges> schema_changes(const Table& before, const Table& after) {
  std::vector<PartChanges> parts;
  std::map<std::string_view, const Family*> old;
  std::map<std::string_view, Span> dropped;
  for (const Family& family : before.families) {
    old[family.name] = &family;
    dropped[family.name] = {};
  }
  for (size_t i = before.deleted_families.size(); i < after.deleted_families.size(); ++i) {
    const Removal& deleted = after.deleted_families[i];
    if (before.is_defined_elsewhere || old.contains(deleted.name)) dropped[deleted.name] = deleted.span;
  }
  for (const Family& family : after.families) {
    dropped.erase(family.name);
    parts.push_back(compare_family(before, after, old[family.name], family));
  }
  for (const auto& [name, span] : dropped) {
    const Change change{
        {Cost::loses_data, "all its cells are deleted"}, fmt::format("family `{}`: dropped", name), span};
    parts.push_back({Kind::dropped_family, std::string(name), {change}, Attributes(Level::family)});
  }
  parts.push_back(PartComparison({before.options, before.is_partial}, {after.options, after.is_partial},
                                 {before, after, after.options}, Kind::options, "")
                      .run());
  std::erase_if(parts, [](const PartChanges& part) { return part.changes.empty(); });
  return parts;
}

std::vector<Change> needs_of(const Table& table) {
  std::vector<Change> needs;
  for (const PartChanges& part : schema_changes({.hbase = table.hbase}, table))
    std::ranges::copy_if(part.changes, std::back_inserter(needs), &Change::needs_setup);
  return needs;
}

}  // namespace hbplan
