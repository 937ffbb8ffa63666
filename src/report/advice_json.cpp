#include "key/part_traits.h"
#include "report/json.h"
#include "report/json_value.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

Json candidate_json(const Candidate& candidate, const Fields& fields) {
  Json parts = Json::array(), queries = Json::array();
  for (const KeyPart& part : candidate.key.parts) parts.push_back(write_part(part, fields));
  for (const ReadEstimate& read : candidate.reads) {
    queries.push_back({{"name", read.query},
                       {"kind", name_of(read.plan.kind)},
                       {"order", name_of(read.plan.ordering)},
                       {"requests", rounded(read.requests)},
                       {"rows", rounded(read.rows)},
                       {"needs_index", read.needs_index}});
  }
  return {{"label", candidate.label},
          {"key", describe(candidate.key, fields)},
          {"separator", to_string_binary(candidate.key.separator)},
          {"parts", parts},
          {"explanation", candidate.explanation},
          {"skew", rounded(candidate.skew)},
          {"even", candidate.is_even},
          {"lost_records", candidate.lost_records},
          {"key_bytes", rounded(candidate.key_bytes)},
          {"largest_row", std::llround(candidate.largest_row)},
          {"read_cost", rounded(candidate.read_cost)},
          {"queries", queries}};
}

}  // namespace

Json advice_json(const Advice& advice) {
  const Fields& fields = advice.table.fields;
  Json candidates = Json::array(), indexes = Json::array();
  for (const Candidate& candidate : advice.candidates)
    candidates.push_back(candidate_json(candidate, fields));
  for (const IndexTable& index : advice.indexes) {
    indexes.push_back({{"table", index.table.name},
                       {"design", candidate_json(index.design, fields)},
                       {"bytes_ratio", rounded(index.bytes_ratio)}});
  }
  return {{"table", advice.table.name},
          {"records", advice.records},
          {"generated", advice.is_generated},
          {"regions", advice.regions},
          {"keep", advice.keeps_own},
          {"own", advice.own ? candidate_json(*advice.own, fields) : Json()},
          {"candidates", candidates},
          {"indexes", indexes},
          {"notes", advice.notes}};
}

std::string to_json(const Advice& advice) { return dump(advice_json(advice)); }

}  // namespace hbplan
