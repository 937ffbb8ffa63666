// Reads table specs from YAML. docs/spec.md describes the format.
#pragma once

#include "spec/table.h"
#include "spec/yaml_value.h"

namespace hbplan {

struct Spec {
  Table table;
  Findings findings;  // Faults in the YAML, and in a SPLITS_FILE that it names.
  bool is_whole;      // False if a fault left part of the table unread.
};

// One spec for each YAML document. Throws Error only if the file is not YAML.
std::vector<Spec> read_specs(const Source& source);

// Sections that a configuration file has too.
std::optional<HBaseVersion> read_hbase_version(const YamlValue& value);
Cluster read_cluster(const YamlValue& value);

// In the form of Attribute::value, from a value with units or in any letter case.
std::optional<std::string> read_attribute_value(const AttributeDefinition& definition,
                                                const YamlValue& value);

}  // namespace hbplan
