#include "workload/listed_keys.h"

#include "base/expect.h"

namespace hbplan {

bool takes_key_list(const Table& table) { return table.fields.empty() && !table.has_key(); }

Table with_listed_keys(Table table) {
  expect(takes_key_list(table));
  table.workload.lists_keys = true;
  table.fields.push_back({.name = "the row key"});
  table.row_key = {.parts = {{FieldPart{}, table.span}}, .span = table.span};
  // A key that is listed twice may be an update, so it must not count as a lost record.
  table.workload.writes = Writes::upsert;
  return table;
}

}  // namespace hbplan
