// Specs with their units, time patterns and key spaces, and the same bytes as a SPLITS_FILE.
#include <cstdlib>

#include "key/key_encoder.h"
#include "key/part_traits.h"
#include "model/refusals.h"
#include "plan/planner.h"
#include "plan/query_plan.h"
#include "spec/read_spec.h"
#include "spec/splits_file.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

void exercise(Table& table) {
  Findings findings;
  check_refusals(table, findings);
  if (!read_specs(make_source("again.yaml", write_spec(table))).at(0).is_whole) std::abort();
  if (!table.has_key()) return;
  width_of(table.row_key, table.fields);
  for (const Query& query : table.queries) plan_query(table, query);
  if (table.splits.regions > 64) table.splits.regions = 64;
  if (table.splits.regions || table.splits.kind != Splits::Kind::planned) {
    const Plan plan = plan_splits(table, nullptr);
    for (const Bytes& boundary : plan.regions.boundaries())
      decode_lead(boundary, table.row_key, table.fields);
  }
  encode_one(table.row_key, table.fields,
             std::vector<std::string_view>(table.fields.size(), "1767225600000"));
}

}  // namespace
}  // namespace hbplan

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace hbplan;
  const Source source = make_source("fuzz.yaml", {data, size});
  Findings findings;
  for (const SplitKey& key : read_splits_file(source, findings)) {
    if (read_splits_file(make_source("", write_splits_file({&key.bytes, 1})), findings).at(0).bytes !=
        key.bytes)
      std::abort();
  }
  // A spec may name any file of this machine for its splits.
  if (replace_all(to_lower(source->text()), "filesize", "").find("file") != std::string::npos) return 0;
  try {
    for (Spec& spec : read_specs(source)) {
      if (spec.is_whole) exercise(spec.table);
    }
  } catch (const Error& error) {
    return error.findings().empty() ? -1 : 0;
  }
  return 0;
}
