#include "base/java_literal.h"
#include "support/sandbox.h"
#include "support/tables.h"
#include "write/write_java.h"
#include "write/write_shell.h"

namespace hbplan::testing {

TEST_CASE("shell DDL holds the namespace, the attributes and the keys") {
  const Table table = table_from(
      "table: ods:t\nfamilies: {d: {ttl: 1d, compression: gz, configuration: {a.b: \"it's\"}}}\n"
      "options: {max_filesize: 1GB}\n");
  const std::vector<Bytes> keys{"'", "\\", "\x80"};
  CHECK(write_shell_ddl(table, keys, "") == R"(create_namespace 'ods' rescue nil # It may exist already.
create 'ods:t',
  {NAME => 'd', TTL => 86400, COMPRESSION => 'GZ', CONFIGURATION => {'a.b' => 'it\'s'}},
  {MAX_FILESIZE => 1073741824},
  {SPLITS => ['\x27', '\x5C', '\x80']}
)");
  CHECK(has(write_shell_ddl(table, keys, "my keys.txt"), "{SPLITS_FILE => 'my keys.txt'}\n"));
  CHECK(has(write_shell_ddl(table_from("splits: {algorithm: UniformSplit, regions: 4}\n"), keys, ""),
            "{NUMREGIONS => 4, SPLITALGO => 'UniformSplit'}\n"));
}

TEST_CASE("shell DDL for 1.2 uses nothing that its early shells lack or ignore") {
  const Table table = table_from(
      "hbase: '1.2'\noptions: {split_policy: a.B, compaction_enabled: false}\n"
      "splits: {algorithm: DecimalStringSplit, regions: 2}\n");
  CHECK(has(write_shell_ddl(table, std::vector<Bytes>{"50000000"}, ""),
            "{METADATA => {'SPLIT_POLICY' => 'a.B', 'COMPACTION_ENABLED' => 'false'}},\n  {SPLITS => "
            "['50000000']}"));
}

TEST_CASE("text stays text in Ruby and in Java") {
  CHECK(ruby_literal("#{x}\\") == R"('#{x}\\')");
  CHECK(ruby_literal("a\n#{x}\"") == R"("a\x0A\x23{x}\x22")");
  CHECK(java_literal("\"\\u000a\r中😀") == R"("\"\\u000a\015\u4e2d\ud83d\ude00")");
}

TEST_CASE("Java DDL uses the client of the table's version") {
  CHECK(has(write_java_ddl(table_from("hbase: '2.6'\n"), {}), "TableDescriptorBuilder.newBuilder(NAME)"));
  CHECK(has(write_java_ddl(table_from("hbase: '1.4'\n"), {}), "new HTableDescriptor(NAME)"));
}

}  // namespace hbplan::testing
