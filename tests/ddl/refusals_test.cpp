#include "ddl/refusals.h"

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

}  // namespace hbplan::testing
