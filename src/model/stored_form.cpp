#include "model/stored_form.h"

#include <algorithm>
#include <utility>

#include "base/units.h"
#include "model/change_cost.h"
#include "model/coprocessors.h"

namespace hbplan {
namespace {

void put_setting(std::vector<Setting>& settings, const Setting& setting) {
  remove_setting(settings, setting.name);
  settings.push_back(setting);
}

// Null for text that the attribute's getter could not parse.
std::optional<std::string> attribute_value(const AttributeDefinition& definition, const std::string& text) {
  if (definition.type == ValueType::boolean) return equal_ignoring_case(text, "true") ? "true" : "false";
  if (definition.type == ValueType::text) return text;
  if (!definition.choices.empty()) return to_upper(text);
  const std::optional<int64_t> number = parse_integer(text);
  return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

void store(Attributes& attributes, Level level, HBaseVersion version) {
  // Before 2.4 the setter of this attribute writes a setting too.
  const Attribute* replication = attributes.find("REGION_MEMSTORE_REPLICATION");
  const std::string waits = "hbase.region.replica.wait.for.primary.flush";
  if (replication != nullptr && version < HBaseVersion{2, 4} && attributes.setting(waits) == nullptr)
    attributes.configuration.push_back({waits, replication->value, replication->span});
  const bool has_one_map = has_one_settings_map(level, version);
  if (has_one_map) {
    for (Setting& setting : std::exchange(attributes.configuration, {}))
      attributes.metadata.push_back(std::move(setting));
  }
  for (Setting& setting : std::exchange(attributes.metadata, {})) {
    const AttributeDefinition* definition = find_attribute(level, setting.name);
    const bool is_attribute =
        definition != nullptr && definition->exists_in(version) && !setting.value.empty();
    const bool is_implied =
        level == Level::table &&
        (setting.name == "SPLITS_FILE" || (setting.name == kFileTracker && setting.value == "DEFAULT"));
    if (const auto value = is_attribute ? attribute_value(*definition, setting.value) : std::nullopt) {
      attributes.set({definition, *value, setting.span, setting.span});
    } else if (!is_implied) {
      const bool is_configuration = has_one_map && !is_coprocessor_key(setting.name);
      (is_configuration ? attributes.configuration : attributes.metadata).push_back(std::move(setting));
    }
  }
  for (const Attribute& attribute : std::vector(attributes.all())) {
    const Attribute stored = as_stored(attribute, version);
    if (stored.definition == attribute.definition) continue;
    attributes.unset(attribute.definition->name);
    if (attributes.find(stored.definition->name) == nullptr) attributes.set(stored);
  }
}

void apply(const Attributes& changes, Attributes& attributes) {
  for (const Removal& removal : changes.removed) {
    attributes.unset(removal.name);
    remove_setting(attributes.configuration, removal.name);
    remove_setting(attributes.metadata, removal.name);
    remove_coprocessor(coprocessor_class(removal.name), attributes);
    attributes.removed.push_back(removal);
  }
  for (const Attribute& attribute : changes.all()) attributes.set(attribute);
  for (const Setting& setting : changes.configuration) put_setting(attributes.configuration, setting);
  for (const Setting& setting : changes.metadata) {
    if (is_coprocessor_key(setting.name)) {
      remove_coprocessor(coprocessor_class(setting.value), attributes);
      add_coprocessor(setting.value, setting.span, attributes);
    } else {
      put_setting(attributes.metadata, setting);
    }
  }
}

}  // namespace

bool remove_setting(std::vector<Setting>& settings, std::string_view name) {
  return std::erase_if(settings, [&](const Setting& setting) { return setting.name == name; }) > 0;
}

bool has_one_settings_map(Level level, HBaseVersion version) {
  return version.major >= (level == Level::table ? 2 : 3);
}

Attribute as_stored(Attribute attribute, HBaseVersion version) {
  const std::string_view name = attribute.definition->name;
  const AttributeDefinition* in_megabytes = find_attribute(Level::table, "NORMALIZER_TARGET_REGION_SIZE_MB");
  if (name == "NORMALIZER_TARGET_REGION_SIZE" && in_megabytes->exists_in(version)) {
    attribute.definition = in_megabytes;
  } else if (name == "DEFERRED_LOG_FLUSH" && attribute.definition->exists_in(version)) {
    attribute.definition = find_attribute(Level::table, "DURABILITY");
    attribute.value = attribute.value == "true" ? "ASYNC_WAL" : "SYNC_WAL";
  }
  return attribute;
}

Table as_stored(Table table) {
  store(table.options, Level::table, table.hbase);
  for (Family& family : table.families) store(family.attributes, Level::family, table.hbase);
  return table;
}

Table with_changes(Table table, const Table& changes) {
  table.name = changes.name;
  table.span = changes.span;
  table.has_unknown_values = table.has_unknown_values || changes.has_unknown_values;
  if (changes.splits.kind != Splits::Kind::unknown) table.splits = changes.splits;
  apply(changes.options, table.options);
  for (const Removal& deleted : changes.deleted_families) {
    std::erase_if(table.families, [&](const Family& family) { return family.name == deleted.name; });
    table.deleted_families.push_back(deleted);
  }
  for (const Family& family : changes.families) {
    const auto old = std::ranges::find(table.families, family.name, &Family::name);
    if (old == table.families.end()) {
      table.families.push_back(family);
    } else {
      apply(family.attributes, old->attributes);
    }
  }
  return table;
}

}  // namespace hbplan
