#include "write/write_shell.h"

#include "model/refusals.h"
#include "model/shell_constants.h"

namespace hbplan {
namespace {

constexpr size_t kLineWidth = 100;

std::string shell_value(const Attribute& attribute) {
  switch (attribute.definition->type) {
    case ValueType::choice:
    case ValueType::exact_choice:
    case ValueType::text: return ruby_literal(attribute.value);
    default: return attribute.value;  // Plain numbers are the one form that every version takes.
  }
}

void add_settings(std::string_view key, const std::vector<Setting>& settings,
                  std::vector<std::string>& pairs) {
  std::vector<std::string> entries;
  for (const Setting& setting : settings)
    entries.push_back(ruby_literal(setting.name) + " => " +
                      (setting.value.empty() ? "nil" : ruby_literal(setting.value)));
  if (!entries.empty()) pairs.push_back(fmt::format("{} => {{{}}}", key, join(entries, ", ")));
}

// Joins with commas, and breaks a line only after one, where the shell knows to read on.
std::string fill_lines(const std::vector<std::string>& items, std::string_view indent) {
  std::string text;
  size_t line_start = 0;
  for (const std::string& item : items) {
    if (!text.empty() && text.size() - line_start + item.size() > kLineWidth - indent.size()) {
      text += fmt::format(",\n{}", indent);
      line_start = text.size();
    } else if (!text.empty()) {
      text += ", ";
    }
    text += item;
  }
  return text;
}

std::string split_pairs(const Table& table, std::span<const Bytes> boundaries, std::string_view file) {
  const Splits& splits = table.splits;
  if (!file.empty()) return "SPLITS_FILE => " + ruby_literal(file);
  if (splits.kind == Splits::Kind::algorithm && has_algorithm(table.hbase, splits.algorithm))
    return fmt::format("NUMREGIONS => {}, SPLITALGO => '{}'", *splits.regions, name_of(splits.algorithm));
  if (boundaries.empty()) return "";
  // In single quotes Ruby leaves \xNN for HBase to decode; in double quotes high bytes would be lost.
  std::vector<std::string> keys;
  for (const Bytes& key : boundaries) keys.push_back("'" + to_string_binary(key, "'") + "'");
  const std::string list = fill_lines(keys, "    ");
  return list.size() < kLineWidth - 16 ? "SPLITS => [" + list + "]" : "SPLITS => [\n    " + list + "]";
}

}  // namespace

std::string ruby_literal(std::string_view text) {
  if (printable(text) == text && text.find_first_of("\t\n\r") == std::string_view::npos)
    return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
  return '"' + to_string_binary(text, "\"#") + '"';
}

std::vector<std::string> shell_pairs(const Attributes& attributes, HBaseVersion version) {
  std::vector<std::string> pairs;
  std::vector<Setting> metadata;
  for (const Attribute& attribute : attributes.all()) {
    const AttributeDefinition& definition = *attribute.definition;
    // Some shells before 1.4 ignore these keys, and also a table's key that is `false`.
    const bool may_be_ignored = is_late_shell_key(definition.name) ||
                                (definition.level == Level::table && attribute.value == "false");
    if (may_be_ignored && version < HBaseVersion{1, 4}) {
      metadata.push_back({std::string(definition.name), attribute.value});
    } else {
      pairs.push_back(fmt::format("{} => {}", definition.name, shell_value(attribute)));
    }
  }
  metadata.insert(metadata.end(), attributes.metadata.begin(), attributes.metadata.end());
  add_settings("CONFIGURATION", attributes.configuration, pairs);
  add_settings("METADATA", metadata, pairs);
  return pairs;
}

std::string write_shell_ddl(const Table& table, std::span<const Bytes> boundaries,
                            std::string_view splits_file) {
  std::string text;
  if (table.name_space() != "default" && table.name_space() != "hbase") {
    text += fmt::format("create_namespace {} rescue nil # It may exist already.\n",
                        ruby_literal(table.name_space()));
  }
  if (table.splits.kind == Splits::Kind::unknown)
    text += "# The split keys are unknown, so this makes one region.\n";
  text += "create " + ruby_literal(table.name);
  const auto add_hash = [&](const std::string& pairs) {
    if (!pairs.empty()) text += ",\n  {" + pairs + "}";
  };
  for (const Family& family : table.families) {
    std::vector<std::string> pairs = shell_pairs(family.attributes, table.hbase);
    pairs.insert(pairs.begin(), "NAME => " + ruby_literal(family.name));
    add_hash(fill_lines(pairs, "   "));
  }
  add_hash(fill_lines(shell_pairs(table.options, table.hbase), "   "));
  add_hash(split_pairs(table, boundaries, splits_file));
  return text + "\n";
}

}  // namespace hbplan
