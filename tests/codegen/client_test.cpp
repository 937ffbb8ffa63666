// What the generated code does is proved in tests/hbase/, where Java and Python run it.
#include <doctest/doctest.h>

#include "support/sandbox.h"

namespace hbplan {
namespace {

using testing::has;

constexpr std::string_view kSpec = R"(table: ods:user_actions
fields: {user_id: int, ts: time, action: string}
row_key: {separator: _, parts: [{hash: [user_id], algorithm: md5}, user_id, {field: ts, descending: true}]}
families: {d: {}}
queries:
  latest: {equals: [user_id], order: {ts: desc}, limit: 20}
  buys: {equals: [user_id, action]}
)";

TEST_CASE("codegen writes only the helpers and filters that the key needs") {
  const testing::Sandbox box;
  box.write("t.yaml", kSpec);
  const std::string python = box.run("hbplan codegen t.yaml --lang python").out;
  CHECK(has(python, "def row_key(*, user_id: int | str, ts: Time, **_fields: object) -> bytes:"));
  CHECK(has(python, "import hashlib"));
  CHECK(has(python, "def buys_keeps("));
  for (const std::string_view unused : {"mmh3", "xxhash", "_int64", "latest_keeps"})
    CHECK_FALSE(has(python, unused));
}

TEST_CASE("a Java class is named after its table or its file") {
  const testing::Sandbox box;
  box.write("t.yaml", kSpec);
  CHECK(has(box.run("hbplan codegen t.yaml").out, "public final class UserActionsKeys {"));
  REQUIRE(box.run("hbplan codegen t.yaml --package com.acme -o Keys.java").status == 0);
  CHECK(box.read("Keys.java").starts_with("package com.acme;\n"));
  CHECK(has(box.read("Keys.java"), "public final class Keys {"));
  CHECK(has(box.run("hbplan codegen t.yaml -o my-keys.java").err, "`my-keys` cannot name a Java class"));
  CHECK(has(box.run("hbplan codegen t.yaml -o Scan.java").err, "`Scan` cannot name a Java class"));
  CHECK(box.run("hbplan codegen t.yaml --package a.new").status == 2);
}

TEST_CASE(
    "Java for a release before 1.4 uses the scans of that release, and leaves the limit to the caller") {
  const testing::Sandbox box;
  box.write("old.yaml", std::string(kSpec) + "hbase: '1.3'\n");
  box.write("new.yaml", std::string(kSpec) + "hbase: '1.4'\n");
  const std::string old = box.run("hbplan codegen old.yaml").out,
                    newer = box.run("hbplan codegen new.yaml").out;
  for (const std::string_view method : {"withStartRow", "setLimit(20)"}) {
    CHECK_FALSE(has(old, method));
    CHECK(has(newer, method));
  }
  CHECK(has(old, "Then take"));
}

TEST_CASE("codegen needs a row key") {
  const testing::Sandbox box;
  box.write("t.yaml", "table: t\nfamilies: {d: {}}\n");
  const testing::Outcome outcome = box.run("hbplan codegen t.yaml");
  CHECK(outcome.status == 2);
  CHECK(has(outcome.err, "the spec has no row key"));
}

}  // namespace
}  // namespace hbplan
