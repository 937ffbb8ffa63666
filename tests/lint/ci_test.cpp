#include "base/text.h"
#include "support/paths.h"
#include "support/report.h"

namespace hbplan {

using testing::has;
using testing::Report;
using testing::Sandbox;

TEST_CASE("a house rule applies to specs and scripts below its file, and is quiet when unsure") {
  const Sandbox box;
  box.write(".hbplan.yaml",
            "rules: {no-compression: off}\nexclude: [old/]\nhouse_rules:\n"
            "  - {id: ods-ttl, when: {namespace: ods}, require: {ttl: {at_most: 90d}}}\n");
  REQUIRE(box.run("mkdir sub old").status == 0);
  box.write("old/a.yaml", "families: [");
  box.write("sub/a.yaml", "table: ods:a\nfamilies: {d: {ttl: 91d}, e: {ttl: 90d}}\n");
  box.write("sub/b.hbase",
            "create 'ods:b', 'f'\ncreate 'dw:c', 'f'\nalter 'ods:d', NAME => 'f', VERSIONS => 2\n");
  const Report report(box, "hbplan lint .");
  CHECK(report.each("/findings", "table") == "ods:a ods:b");
  CHECK(has(report.finding("ods-ttl"), "ttl is 91 days, and must be at most 90 days"));
  CHECK(Report(box, "cd sub && hbplan review a.yaml").rules() == "ods-ttl");
}

TEST_CASE("the configuration sets severities, thresholds and the version, and its faults have carets") {
  const Sandbox box;
  box.write("t.yaml", "table: t\nfamilies: {a: {compression: LZ4, is_mob: true}, b: {compression: LZ4}}\n");
  box.write("c.yaml", "hbase: '1.4'\nrules: {many-families: {severity: note, most: 1}}");
  CHECK(Report(box, "hbplan lint t.yaml --config c.yaml").each("/findings", "severity") == "error note");
  CHECK(Report(box, "hbplan lint t.yaml --config c.yaml --hbase 2.4").rules() == "many-families");
  CHECK(box.run("hbplan ddl t.yaml --config c.yaml").status == 1);
  for (const char* text :
       {"rules: {no-compresion: off}", "rules: {syntax: off}", "rules: {many-families: {mots: 1}}",
        "house_rules: [{id: a, require: {tll: 1}}]", "house_rules: [{id: a}]",
        "house_rules: [{id: a, require: {name: {matches: '('}}}]",
        "house_rules: [{id: a, require: {compression: SNAPY}}]"}) {
    box.write("c.yaml", text);
    const testing::Outcome outcome = box.run("hbplan lint t.yaml --config c.yaml");
    CHECK(outcome.status == 2);
    CHECK(has(outcome.err, "c.yaml:1:"));
  }
}

TEST_CASE("a comment with a reason silences the next statement alone, in every command") {
  const Sandbox box;
  box.write("t.hbase", "# hbplan: ignore[no-compression] JPEG\ncreate 'a',\n'f'\ncreate 'b', 'f'\n");
  CHECK(Report(box, "hbplan lint t.hbase").each("/findings", "table") == "b");
  box.write("t.yaml", "table: t\nfamilies: [d] # hbplan: ignore[no-compression] JPEG\n");
  CHECK(Report(box, "hbplan review t.yaml").rules() == "unproven");
  box.write("t.yaml", "table: t\nfamilies: [d] # hbplan: ignore[no-compression]\n");
  CHECK(Report(box, "hbplan lint t.yaml").rules() == "no-compression bad-suppression");
}

TEST_CASE("a baseline survives moved lines, and hides nothing new") {
  const Sandbox box;
  box.write("t.hbase", "create 'a', 'f'\n");
  CHECK(box.run("hbplan lint t.hbase --write-baseline known").status == 0);
  box.write("t.hbase", "create 'b', 'f'\n\n  create 'a', 'f'\n");
  CHECK(Report(box, "mkdir x && cd x && hbplan lint ../t.hbase --baseline ../known")
            .each("/findings", "table") == "b");
}

TEST_CASE("--fix keeps the mark, line ends and comments, is idempotent, and only shows what deletes data") {
  const Sandbox box;
  const std::string text = std::string(kByteOrderMark) +
                           "table: t\r\nfamilies:\r\n  d:  {compresion: 'GZIP'}  # Cold.\r\n  e: "
                           "{compression: LZ4, ttl: 604800000}\r\n";
  box.write("t.yaml", text);
  CHECK(has(box.run("hbplan lint t.yaml --fix").out, "ttl: 604800}"));
  const std::string fixed = replace_all(text, "compresion: 'GZIP'", "compression: 'GZ'");
  CHECK(box.read("t.yaml") == fixed);
  CHECK_FALSE(has(box.run("hbplan lint t.yaml --fix").out, "Made"));
  CHECK(box.read("t.yaml") == fixed);
}

TEST_CASE("users' text stays text in the CI formats") {
  const Sandbox box;
  box.write("a,b.yaml", "table: t\nfamilies: [\"<%&\\n::\"]\n");
  const std::string github = box.run("hbplan lint . --format github").out;
  CHECK(has(github, "::error file=a%2Cb.yaml,line=2,col=12,title=illegal-name::"));
  CHECK(has(github, "<%25&\\x0A::"));
  CHECK(has(box.run("hbplan lint . --format junit").out, "&lt;%&amp;"));
  CHECK(has(box.run("hbplan lint . --format gitlab").out, "\"severity\": \"major\""));
}

TEST_CASE("users' text spells no command of a CI runner") {
  const Sandbox box;
  for (const std::string name : {"::error::x", " ::stop-commands::x", "\xE3\x80\x80::error file=a::x",
                                 "a##[error]x", "##vso[task.complete]x", "###teamcity[buildProblem x]"}) {
    CAPTURE(name);
    box.write("t.yaml", fmt::format("table: '{0}'\nfields: {{id: string, '{0}': string}}\nrow_key: [id]\n"
                                    "families: ['{0}']\nsplits: {{keys: ['{0}']}}\n"
                                    "queries: {{'{0}': {{equals: [id]}}}}\n",
                                    name));
    box.write("s.csv", fmt::format("id,{0}\n{0},{0}\n{0},y\n", name));
    for (const char* command :
         {"lint t.yaml", "lint t.yaml --format json", "lint t.yaml --format junit",
          "review t.yaml --sample s.csv --detail", "review t.yaml --sample s.csv --format markdown",
          "advise t.yaml --sample s.csv", "key t.yaml --sample s.csv", "splits t.yaml"}) {
      CAPTURE(std::string(command));
      // As the runners look for them: `::` after white space, and `##` anywhere.
      CHECK(box.run(fmt::format("hbplan {} > log 2>&1; grep -q 'x' log || echo nothing; "
                                "grep -E '^( |\xE3\x80\x80)*::.*::|##(vso|teamcity)?\\[' log",
                                command))
                .out == "");
    }
  }
  CHECK(box.run("hbplan key t.yaml id=::error::x | head -n 1").out == "\\x3A:error::x\n");
  CHECK(box.run("hbplan key t.yaml id=::ffff:10.0.0.1 | head -n 1").out == "::ffff:10.0.0.1\n");
  CHECK(Report(box, "hbplan lint t.yaml").each("/tables", "name") == "###teamcity[buildProblem x]");
}

TEST_CASE("a cell is too large by the byte at which the region server refuses it") {
  const Sandbox box;
  constexpr int kLargest = 10 * 1024 * 1024 - 24 - 8 - 1 - 5;  // Less the row, `d` and `video`.
  for (const auto& [length, rule] : {std::pair{kLargest, "large-cell"}, {kLargest + 1, "cell-too-large"}}) {
    box.write(
        "t.yaml",
        fmt::format(
            "table: t\nfields: {{id: {{type: string, length: 8}}, video: {{type: string, max_length: {}}}}}\n"
            "row_key: [id]\nfamilies: {{d: {{compression: LZ4}}}}\n",
            length));
    const Report report(box, "hbplan lint t.yaml");
    CHECK(report.finds(rule));
    CHECK(report.finds("large-cell") != report.finds("cell-too-large"));
  }
}

TEST_CASE("the mended examples give no finding") {
  CHECK(Report(Sandbox(), "hbplan lint '" + testing::source_path("examples") + "'/*/mended.yaml")
            .rules()
            .empty());
}

}  // namespace hbplan
