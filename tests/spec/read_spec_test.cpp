#include "spec/read_spec.h"

#include "spec/splits_file.h"
#include "spec/write_spec.h"
#include "support/sandbox.h"
#include "support/tables.h"

namespace hbplan {
namespace {

std::string faults_in(const std::string& yaml) {
  Findings findings;
  try {
    findings = read_specs(make_source("t.yaml", yaml)).at(0).findings;
  } catch (const Error& error) {
    findings = error.findings();
  }
  std::string text = "\n";
  for (const Finding& f : findings)
    text += fmt::format("{}:{} [{}] {}: {}; {}\n", f.span.line(), f.span.column(), f.span.text(), f.rule,
                        f.message, f.help);
  return text;
}

}  // namespace

using testing::has;
using testing::table_from;

TEST_CASE("one run reports every fault, each at its place") {
  CHECK(faults_in(R"(table: t
fields:
  id: {type: itn, min: 1}
  ts: time
row_key:
  parts: [{hahs: [id], length: 4}, {field: tss}, {field: id, descending: true}]
families:
  d: {version: 2, ttl: 30 dayz, TTL: 5, in_memory: maybe, max_filesize: 1GB}
options: {max_filesize: 10GX}
splits: {regions: [4]}
)") == R"(
3:14 [itn] bad-value: `itn` is not a valid `type`; did you mean `int`?
6:12 [hahs] unknown-key: unknown key `hahs` in `parts`; did you mean `hash`?
6:44 [tss] unknown-field: no field is named `tss`; did you mean `ts`?
8:7 [version] unknown-key: unknown key `version` in `d`; did you mean `versions`?
8:24 [30 dayz] bad-value: `ttl` takes a duration, not `30 dayz`; did you mean `30 days`?
8:33 [TTL] duplicate-key: `TTL` is given twice; 
8:52 [maybe] bad-value: `in_memory` takes true or false, not `maybe`; write `true` or `false`
8:59 [max_filesize] unknown-key: unknown key `max_filesize` in `d`; it is an attribute of the table: move it under `options`
9:25 [10GX] bad-value: `max_filesize` takes a size, not `10GX`; did you mean `10GB`?
10:19 [[4]] bad-value: `regions` takes a single value, not a list; write one value; text with brackets or `: ` needs quotes
)");
  CHECK(has(faults_in("table: t\nfamilies: {d: {ttl: 6M}}"), "minutes or months"));
  CHECK(has(faults_in("table: t\nfamilies: {d: {ttl: 2592000000}}"), "not milliseconds"));
  CHECK(faults_in("# Old line ends\rtable: t\rfamilies: [d]\r") == "\n");
  CHECK(has(faults_in("table: t"), "`families` is missing"));
}

TEST_CASE("scalars stay the text that was typed") {
  const Table table = table_from(
      "\xEF\xBB\xBFtable: 010\r\nfamilies: {no: , null: {}}\r\nsplits: {keys: [010, 1e3, no, 0x10, null, "
      "1.10, \"\\xc0\"]}\r\n");
  std::vector<Bytes> keys;
  for (const SplitKey& key : table.splits.keys) keys.push_back(key.bytes);
  CHECK(join(keys, " ") == "010 1e3 no 0x10 null 1.10 \xC0");
  CHECK(table.name == "010");
  CHECK(table.families[0].name + table.families[1].name == "nonull");
  CHECK(table.splits.keys[1].span.column() == 22);
}

TEST_CASE("anchors and merges work, within limits") {
  const Table table =
      table_from("families:\n  a: &usual {ttl: 1d, versions: 3}\n  b: {<<: *usual, versions: 5}");
  CHECK(table.families[1].attributes.number("TTL") == 86400);
  CHECK(table.families[1].attributes.number("VERSIONS") == 5);

  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 20; ++i)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  CHECK(has(faults_in(bomb), "aliases expand to more than the limit"));
  CHECK(has(faults_in("a: " + std::string(1000, '[')), "nests deeper"));
  CHECK(has(faults_in("a: " + std::string(8'000'000, '{')), "1:100004"));
  CHECK(has(faults_in("a: &a [*a]"), "refers to itself"));
  CHECK(has(faults_in(","), "not valid YAML"));
  CHECK(has(faults_in("table: caf\xE9"), "not UTF-8"));
}

TEST_CASE("a written spec is the spec that was read") {
  const std::string yaml = R"(table: ods:user_actions
hbase: "3.0"
fields:
  user_id: {type: string, max_length: 16, alphabet: digits, prefix: u}
  'no': {type: int, min: 1, increasing: true}
  ts: {type: time, format: 'dd/MM/yyyy HH:mm'}
  action: {type: string, values: [buy, 'a, b']}
row_key:
  separator: '\x00'
  parts:
    - {literal: 'it''s\xFF'}
    - {hash: [user_id, 'no'], algorithm: md5, encoding: raw, length: 2}
    - {salt: [user_id], buckets: 8, algorithm: java, sign: remainder, encoding: hex, pad: 0}
    - user_id
    - {field: ts, truncate: 15min, unit: s, descending: true, encoding: int32}
families:
  d:
    qualifier: 'no'
    ttl: 30d
    compression: SNAPPY
    configuration:
      hbase.hstore.blockingStoreFiles: '30'
options:
  max_filesize: 10GB
splits:
  keys: ['010', '\x80']
queries:
  latest: {equals: [user_id], range: ts, order: {ts: desc}, limit: 20, per_second: 0.5}
workload:
  sample: events.csv
  time: ts
  timestamp: {field: ts, unit: us}
  writes: upsert
  rows_per_day: 5000000
cluster: {region_servers: 8, heap: 32GB}
)";
  CHECK(write_spec(table_from(yaml)) == yaml);
}

TEST_CASE("a splits file is read as the shell reads it") {
  Findings findings;
  const auto keys = read_splits_file(make_source("s",
                                                 "\xEF\xBB\xBF"
                                                 "a\r\n\\x0a\n\n\\x0A"),
                                     findings);
  REQUIRE(keys.size() == 4);
  CHECK(keys[0].bytes + "," + keys[1].bytes + "," + keys[2].bytes + "," + keys[3].bytes ==
        "\xFF"
        "a,x0a,,\n");
  CHECK(findings.size() == 2);
  read_splits_file(make_source("s", "Total number of splits = 2\nm\nTook 0.01 seconds\n"), findings);
  CHECK(findings.size() == 4);
  CHECK(write_splits_file(std::vector<Bytes>{" a", "b c", "\\中"}) == "\\x20a\nb c\n\\x5C\\xE4\\xB8\\xAD\n");
}

}  // namespace hbplan
