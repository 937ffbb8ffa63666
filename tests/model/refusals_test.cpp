#include "model/refusals.h"

#include <array>

#include "base/text.h"
#include "support/sandbox.h"
#include "support/tables.h"

namespace hbplan::testing {
namespace {

Findings refusals_of(const std::string& yaml) {
  Findings findings;
  check_refusals(table_from(yaml), findings);
  return findings;
}

}  // namespace

TEST_CASE("GZIP is refused, with GZ as the fix") {
  const Findings findings = refusals_of("families: {d: {compression: 'gzip'}}\n");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].message == "HBase refuses the table: `GZIP` is not a value of COMPRESSION");
  CHECK(findings[0].fix->edits[0].span.text() == "gzip");
  CHECK(findings[0].fix->edits[0].replacement == "GZ");
}

TEST_CASE("what is refused depends on the version") {
  for (const std::string yaml :
       {"table: 表\n", "families: {d: {is_mob: true}}\n", "families: {d: {compression: lzma}}\n",
        "families: {d: {replication_scope: 2}}\n"}) {
    CAPTURE(yaml);
    CHECK(refusals_of(yaml).empty());
    CHECK(refusals_of(yaml + "hbase: '1.7'\n").size() == 1);
  }
}

TEST_CASE("an attribute or a value is refused until the minor version that brought it") {
  for (const auto& [yaml, without, with] : std::vector<std::array<std::string, 3>>{
           {"families: {d: {data_block_encoding: row_index_v1}}", "1.3", "1.4"},
           {"options: {normalizer_target_region_count: 8}", "2.0", "1.7"},
           {"options: {split_enabled: false}", "2.1", "2.2"},
           {"families: {d: {compression: brotli}}", "2.4", "2.5"},
           {"options: {erasure_coding_policy: RS-6-3-1024k}", "2.5", "2.6"},
           {"options: {split_policy: org.apache.hadoop.hbase.regionserver.BusyRegionSplitPolicy}", "1.3",
            "1.4"}}) {
    CAPTURE(yaml);
    CHECK(refusals_of(fmt::format("{}\nhbase: '{}'\n", yaml, without)).size() == 1);
    CHECK(refusals_of(fmt::format("{}\nhbase: '{}'\n", yaml, with)).empty());
  }
}

}  // namespace hbplan::testing
