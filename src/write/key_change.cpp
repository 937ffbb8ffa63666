#include "write/key_change.h"

#include <algorithm>
#include <map>

#include "spec/write_spec.h"

namespace hbplan {
namespace {

// A field that only one side has is known by its rank among those, so that a new name alone changes nothing.
Fields comparable_fields(const Table& table, const Table& other) {
  Fields fields = table.fields;
  std::map<FieldId, size_t> ranks;
  for (const KeyPart& part : table.row_key.parts) {
    for (const FieldId id : part.inputs()) {
      const Field& field = table.fields[id];
      const bool is_shared = std::any_of(other.fields.begin(), other.fields.end(),
                                         [&](const Field& f) { return f.name == field.name; });
      const std::string name =
          is_shared ? field.name : fmt::format("#{}", ranks.try_emplace(id, ranks.size()).first->second);
      fields[id].name = fmt::format("{} {}", name, name_of(field.type));
    }
  }
  return fields;
}

// Text that is equal for two keys when their bytes are.
std::string signature(const RowKey& key, const Fields& fields) {
  const std::string separator = to_string_binary(key.separator, "<>");
  std::vector<std::string> parts;
  for (const KeyPart& part : key.parts) {
    // The separator also joins what a hash reads.
    const std::string between_inputs = part.inputs().size() > 1 ? separator : "";
    const Bytes* literal = part.facts().constant;
    parts.push_back(literal != nullptr
                        ? to_string_binary(*literal, "<>")
                        : "<" + write_part(part.with_defaults(), fields) + between_inputs + ">");
  }
  return join(parts, separator);
}

std::string shown(const Table& table) {
  std::vector<std::string> parts;
  for (const KeyPart& part : table.row_key.parts) parts.push_back(write_part(part, table.fields));
  const Bytes& separator = table.row_key.separator;
  return "[" + join(parts, ", ") + "]" +
         (separator.empty() ? "" : fmt::format(" joined by `{}`", to_string_binary(separator)));
}

// Where each field's cells are.
std::map<std::string, std::string> homes(const Table& table) {
  std::map<std::string, std::string> places;
  for (const Family& family : table.families) {
    for (const FieldId id : family.columns) {
      const std::string& name = table.fields[id].name;
      const std::string value = family.qualifier ? "<" + table.fields[*family.qualifier].name + ">" : "";
      places[name] = family.name + ":" + value + qualifier_name(family, name);
    }
  }
  return places;
}

}  // namespace

std::vector<std::string> key_changes(const Table& before, const Table& after) {
  if (!before.has_key() || !after.has_key()) return {};
  if (signature(before.row_key, comparable_fields(before, after)) ==
      signature(after.row_key, comparable_fields(after, before)))
    return {};
  if (shown(before) == shown(after)) return {"the row key: the type of one of its fields changes"};
  return {fmt::format("the row key: {} -> {}", shown(before), shown(after))};
}

std::vector<std::string> column_changes(const Table& before, const Table& after) {
  std::vector<std::string> changes;
  const std::map<std::string, std::string> later = homes(after);
  for (const auto& [field, place] : homes(before)) {
    if (const auto found = later.find(field); found != later.end() && found->second != place)
      changes.push_back(fmt::format("the column of `{}`: {} -> {}", field, place, found->second));
  }
  return changes;
}

}  // namespace hbplan
