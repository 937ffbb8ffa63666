// What a script reads as, in one line.
#pragma once

#include "base/text.h"
#include "read/hbase_shell/read_script.h"

namespace hbplan::testing {

// "name[families]/regions" for each table, and "rule@line" for each finding.
inline std::string summary(const Source& source, HBaseVersion version = {}) {
  const ScriptReading reading = read_script(source, version);
  std::vector<std::string> items;
  for (const Table& table : reading.tables) {
    std::vector<std::string> families;
    for (const Family& family : table.families) {
      families.push_back(family.name);
      for (const Attribute& attribute : family.attributes.all()) families.back() += ":" + attribute.value;
    }
    const Splits& splits = table.splits;
    items.push_back(fmt::format("{}[{}]/{}", table.name, join(families, ","),
                                splits.kind == Splits::Kind::unknown
                                    ? "?"
                                    : std::to_string(splits.regions.value_or(splits.keys.size() + 1))));
  }
  for (const Finding& finding : reading.findings)
    items.push_back(fmt::format("{}@{}", finding.rule, finding.span.line()));
  return join(items, " ");
}

inline std::string ruby(const std::string& text) { return summary(make_source("t.hbase", text)); }
inline std::string bash(const std::string& text) { return summary(make_source("t.sh", text)); }
inline std::string notes(const std::string& text) { return summary(make_source("t.md", text)); }

}  // namespace hbplan::testing
