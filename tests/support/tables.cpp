#include "support/tables.h"

#include "key/key_encoder.h"
#include "spec/read_spec.h"

namespace hbplan::testing {

Table table_from(std::string yaml) {
  if (yaml.find("table:") == std::string::npos) yaml += "\ntable: t";
  if (yaml.find("families:") == std::string::npos) yaml += "\nfamilies: {d: {}}";
  Spec spec = read_specs(make_source("t.yaml", yaml)).at(0);
  if (!spec.findings.empty()) throw Error(spec.findings);
  return spec.table;
}

Bytes key_of(const Table& table, const std::vector<std::string>& values) {
  return encode_one(table.row_key, table.fields, std::vector<std::string_view>(values.begin(), values.end()));
}

}  // namespace hbplan::testing
