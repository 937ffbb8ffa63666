// The `fields` and `row_key` sections of a spec.
#pragma once

#include <unordered_map>

#include "key/row_key.h"
#include "spec/yaml_value.h"

namespace hbplan {

// Resolves the names that other sections use. In a spec with no `fields`, each name is a new string field.
class FieldScope {
 public:
  FieldScope(const YamlValue& section, Fields& fields);

  std::optional<FieldId> find(const YamlValue& name);
  std::optional<FieldId> find(const std::string& name, const YamlValue& where);
  std::vector<FieldId> find_all(const YamlValue& names);
  const Field& operator[](FieldId id) const { return fields_[id]; }
  // False if its type could not be read, so that one fault is not reported again wherever it is used.
  [[nodiscard]] bool is_sound(FieldId id) const { return id >= sound_.size() || sound_[id]; }

 private:
  Fields& fields_;
  std::unordered_map<std::string, FieldId> ids_;
  std::vector<bool> sound_;
  bool declared_;
};

// A field's name, or a map with `field` and its steps.
std::optional<FieldPart> read_field_part(const YamlValue& value, FieldScope& scope);

RowKey read_row_key(const YamlValue& value, FieldScope& scope);

}  // namespace hbplan
