#include "read/hbase_shell/read_script.h"

#include <algorithm>

#include "base/random.h"
#include "read/script_summary.h"
#include "support/paths.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

std::string times(std::string_view text, size_t count) { return join(std::vector(count, text), ""); }

}  // namespace

TEST_CASE("what cannot be evaluated is named, and never guessed") {
  CHECK(ruby("keys = File.readlines('k')\ncreate 't', 'f', SPLITS => keys") == "t[f]/? not-understood@1");
  CHECK(ruby("n = 4\nn = 8 if rand > 1\ncreate 't', 'f', NUMREGIONS => n, SPLITALGO => 'UniformSplit'") ==
        "t[f]/? not-understood@2");
  CHECK(ruby("k = ['a']\nk << 'b' if ENV['X']\ncreate 't', 'f', SPLITS => k") == "t[f]/? not-understood@2");
  CHECK(ruby("k = ['a']\nk.insert(0, 'b')\ncreate 't', 'f', SPLITS => k") == "t[f]/? not-understood@2");
  CHECK(ruby("k = ['a']\nk = case 1 when 1 then [] end\ncreate 't', 'f', SPLITS => k") ==
        "t[f]/? not-understood@2");
  CHECK(ruby("k = []\n%w[a b].each { |x| break if rand > 1; k << x }\ncreate 't', 'f', SPLITS => k") ==
        "t[f]/? not-understood@2");
  CHECK(ruby("create 't', 'f', SPLITS_FILE => 'missing.txt'") == "t[f]/? not-understood@1");
  CHECK(ruby("ARGV.each { |t| create t, 'f' }") == "t[f]/1 unknown-name@1");
  CHECK(ruby("def make(name)\n  create name, 'f'\nend").ends_with("[f]/1 unknown-name@1"));
  CHECK(ruby("admin.createTable(descriptor)") == "not-understood@1");
  CHECK(ruby("create 't', 'f', SPLITS => ['m']\nsplit 't', 'x'") == "t[f]/? not-understood@2");
}

TEST_CASE("a syntax error costs one statement") {
  for (const std::string bad :
       {"create 'a', {NAME => 'f'", "create 'a', 'f", "create 'a', 'f',", "create 'a', {NAME = 'f'}",
        "create 'a' {NAME => 'f'}", "create 'a', {NAME => 'f'}}", "create 'a', {NAME => 'f', TTL => 30d}",
        "create ‘a’，‘f’", "create 'a',\u00A0'f'"}) {
    CAPTURE(bad);
    CHECK(ruby(bad + "\ncreate 'b', 'f'\n") == "b[f]/1 syntax@1");
  }
}

TEST_CASE("nothing runs after exit") {
  CHECK(ruby("create 'a', 'f'\nexit if ENV['DRY']\ncreate 'b', 'f'\nexit\ncreate 'c', 'f'\n") ==
        "a[f]/1 b[f]/1 wrong-order@5");
}

TEST_CASE("fixes give a script that reads cleanly") {
  for (std::string text :
       {"create ‘t’，{NAME => “f”}", "create 't', {NAME => 'f', COMPRESSION => SNAPPY}",
        "create 't', {NAME => 'f', TTL => '7d'}", "create 't', {NAME => 'f', DATA_BLOCK_ENCODING => 'diff'}",
        R"(create 't', 'f', SPLITS => ["\x80"])",
        "create 't', 'f', SPLIT_POLICY => 'DisabledRegionSplitPolicy'"}) {
    std::vector<Edit> edits = read_script(make_source("t.hbase", text), {}).findings.at(0).fix.value().edits;
    std::reverse(edits.begin(), edits.end());
    for (const Edit& edit : edits) text.replace(edit.span.offset, edit.span.length, edit.replacement);
    CAPTURE(text);
    CHECK(ruby(text).starts_with("t[f"));
    CHECK_FALSE(has(ruby(text), "@"));
  }
}

TEST_CASE("each version has its own shell") {
  const Source units = make_source("t.hbase", "create 't', {NAME => 'f', TTL => '1 DAY'}");
  CHECK(summary(units, {2, 6}) == "t[f:86400]/1");
  CHECK(summary(units, {1, 7}) == "bad-argument@1");
  const Source owner = make_source("t.hbase", "create 't', 'f', OWNER => 'me'");
  CHECK(summary(owner, {3, 0}) == "undefined-name@1");
}

TEST_CASE("notes: prose, prompts, inline code and the shell's help") {
  CHECK(notes("Don't create them twice. It's\ncreate 'a', 'f'\nand that's all; create table x (id "
              "int)\ncreate something\n") == "a[f]/1");
  CHECK(notes("1. Run `create 'a', 'f'`, and never `drop 'a'`.\n2. 建表：create 'b', 'f'\n- create 'c',\n  "
              "'f'\n") == "a[f]/1 b[f]/1 c[f]/1");
  CHECK(notes("```bash\nT=a\necho \"create '$T', 'f'\" | hbase shell\n```\n$ echo \"create 'b', 'f'\" | "
              "hbase shell\n") == "a[f]/1 b[f]/1");
  CHECK(notes("hbase:001:0> n = 2\n=> 2\nhbase:002:0> create 'a', {NAME => 'f',\nhbase:003:1* VERSIONS => "
              "n}\n") == "a[f:2]/1");
  CHECK(notes("hbase(main):001:0> create 'a'\nERROR: no\nHere is some help for this command:\n  hbase> "
              "create 't1', 'f1'\nhbase(main):002:0> create 'b', 'f'\n") == "b[f]/1 bad-argument@1");
}

TEST_CASE("notes: remarks after a statement, and statements that only look right") {
  CHECK(notes("create 'a', 'f' // one\ncreate 'b', 'f' -- two\ncreate 'c', 'f' 建表\n") ==
        "a[f]/1 b[f]/1 c[f]/1");
  CHECK(ruby("# Tables\rcreate 'a', 'f'\r") == "syntax@1");
  CHECK(ruby("create 'a', 'f' // one\n") == "syntax@1");
  CHECK(notes("create(\n  'a', 'f', SPLITS => (1..2)\n  .map(&:to_s))\n") == "a[f]/3");
  CHECK(notes("create\n  'a', 'f'\nCreate 'b', 'f'\nCreate 'c', then fill it\n") ==
        "syntax@1 undefined-name@3");
}

TEST_CASE("describe reads the same at any terminal width") {
  const std::vector<std::string_view> lines = split(R"x(Table t is ENABLED
t, {TABLE_ATTRIBUTES => {coprocessor$1 => '|a.B|1|', METADATA => {'k' => 'it's'}}, {CONFIGURATION => {'a' => 'b'}}
COLUMN FAMILIES DESCRIPTION
{NAME => 'f', VERSIONS => '1', TTL => '62 SECONDS (1 MINUTE 2 SECOND)', BLOCKSIZE => '65536 B (64KB)', METADATA => {'DFS_REPLICATION' => '2'}}
{NAME => 'g', TTL => 'FOREVER', BLOCKSIZE => '8192'}
2 row(s) in 0.1 seconds)x",
                                                    '\n');
  for (size_t width = 30; width < 160; ++width) {
    std::string text;
    for (const std::string_view line : lines) {
      for (size_t at = 0; at < line.size(); at += width)
        text += fmt::format("{:<{}}\r\n", line.substr(at, width), width);
    }
    CAPTURE(text);
    REQUIRE(notes(text) == "t[f:62:2,g:8192]/?");
    CHECK(notes(replace_all(text, "\r", "  ")) == notes(text));
    CHECK(read_script(make_source("-", text), {}).tables[0].options.setting("k")->value == "it's");
  }
}

TEST_CASE("a terminal's colour codes hide nothing, and a describe that is cut short is named") {
  const std::string log = "\x1B[1mhbase:001:0>\x1B[0m \x1B[32mcreate\x1B[0m 'a', \x1B[1;31m'f'\x1B[K\n";
  CHECK(mentions_tables(log));
  CHECK(notes(log) == "a[f]/1");
  CHECK(notes("Table t is ENABLED\nt\nCOLUMN FAMILIES DESCRIPTION\n\x1B[32m{NAME => 'f'}\x1B[0m\n") ==
        "t[f]/?");
  CHECK(notes("Table t is ENABLED\nt\nCOLUMN FAMILIES DESCRIPTION\n...\n") == "not-understood@3");
}

TEST_CASE("describe in two columns reads the same at any width") {
  for (const std::string_view table :
       {"'t', {NAME => 'f', VERSIONS => '3', TTL => '62 SECONDS (1 MINUTE 2 SECOND)'}, {NAME => 'g'}",
        "'t', {TABLE_ATTRIBUTES => {MAX_FILESIZE => '4294967296', METADATA => {'k' => 'v'}}, {NAME => 'f', "
        "VERSIONS => '3', TTL => '62'}, {NAME => 'g', TTL => '2147483647'}",
        "'t', {METHOD => 'table_att', MAX_FILESIZE => '4294967296'}, {NAME => 'f', VERSIONS => '3', TTL => "
        "'62'}, {NAME => 'g'}",
        "{NAME => 't', MAX_FILESIZE => '4294967296', FAMILIES => [{NAME => 'f', VERSIONS => '3', TTL => "
        "'62', "
        "ENCODE_ON_DISK => 'true'}, {NAME => 'g'}]}"}) {
    for (size_t width = 20; width < 170; ++width) {
      std::string text = fmt::format("{:<{}} ENABLED\n", "DESCRIPTION", width + 1), stripped = text;
      for (size_t at = 0; at < table.size(); at += width) {
        const std::string line =
            fmt::format(" {:<{}} {}", table.substr(at, width), width, at == 0 ? "true" : "");
        text += line + "\r\n";
        stripped += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
      }
      CAPTURE(text);
      REQUIRE(notes(text + "1 row(s) in 0.01 seconds\n") == "t[f:3:62,g]/?");
      REQUIRE(notes(stripped + "Then:\ncreate 'u', 'f'\n") == "t[f:3:62,g]/? u[f]/1");
      CHECK(mentions_tables(text));
    }
  }
  CHECK(notes("DESCRIPTION ENABLED\nsomething else\ncreate 'u', 'f'\n") == "u[f]/1 not-understood@1");
}

TEST_CASE("a string may run over lines, but not over the next statement") {
  const std::string statement = "create 'a', 'f', METADATA => {'k' => 'one\ntwo'}\n";
  for (const std::string& text : {statement, "```\nhbase> " + statement + "```\n",
                                  "hbase:001:0> " + replace_all(statement, "\nt", "\nhbase:002:1' t")}) {
    CHECK(notes(text) == "a[f]/1");
    CHECK(read_script(make_source("t.md", text), {}).tables.at(0).options.setting("k")->value == "one\ntwo");
  }
  CHECK(notes("create 'a', 'f\ncreate 'b', 'f'\n") == "b[f]/1 syntax@1");
  CHECK(notes("create 'a', 'f\nand that's all\n") == "syntax@1");
}

TEST_CASE("a stray quote in prose or SQL hides no table") {
  for (const std::string noise : {"Don't run this twice.", "-- it's the table", "the 5\" disk", "say \"hello",
                                  "SELECT * FROM t WHERE a = 'x;", "select `a from b;", "select 'a' ||"}) {
    for (const std::string table : {"create 'a', 'f'", "echo \"create 'a', 'f'\" | hbase shell",
                                    "hbase shell <<E\ncreate 'a', 'f'\nE"}) {
      const std::string text = fmt::format("{0}\n{1}\n{0}\n", noise, table);
      CAPTURE(text);
      CHECK(summary(make_source("t.sql", text)) == "a[f]/1");
      CHECK(bash(text) == "a[f]/1");
      CHECK(notes("```\n" + text + "```\n") == "a[f]/1");
    }
  }
  CHECK(notes("It`s simple: run `create 'a', 'f'` once.") == "a[f]/1");
  CHECK(bash("ssh h \"\necho \\\"create 'a', 'f'\\\" | hbase shell\n\"\n") == "a[f]/1");
}

TEST_CASE("input past the limits is named, and the rest is read") {
  for (const std::string& splits :
       {times("[", 100'000), "1" + times("+1", 100'000), std::string("(1..10**9).map(&:to_s)"),
        std::string("['x' * 10**9]"), std::string("(a = []; a << a; a.flatten)"),
        std::string("(a = ['k']; 99.times { a += a }; a)"), std::string("(while true do end)"),
        std::string("(def f; f; end; f)"), times("\"#{", 100'000)}) {
    CAPTURE(splits.substr(0, 40));
    const std::string read = ruby("create 'a', 'f', SPLITS => " + splits + "\ncreate 'b', 'f'\n");
    CHECK(has(read, "b[f]/1 not-understood@1"));
    CHECK_FALSE(has(read, "a[f]/1"));
  }
  CHECK(has(bash("f() { f; f; }\nf\necho \"create 'a', 'f'\" | hbase shell\n"), "not-understood@3"));
  CHECK(has(bash("A=x\n" + times("A=$A$A\n", 60) + "echo \"create 'a', 'f'\" | hbase shell\n"),
            "not-understood@62"));
}

TEST_CASE("damaged scripts give findings inside the file, and nothing worse") {
  const std::string sound = read_source(source_path("tests/hbase/scripts.txt"))->text();
  const std::vector<std::string> pieces{"'",
                                        "\"",
                                        "\\",
                                        "$(",
                                        "${",
                                        "`",
                                        "<<E\n",
                                        "\nE\n",
                                        "#{",
                                        "}",
                                        "\xFF",
                                        "’",
                                        "\n```\n",
                                        "hbase> ",
                                        " | hbase shell\n",
                                        "echo ",
                                        "%",
                                        "..",
                                        "\nfor ((",
                                        "))",
                                        "[",
                                        "\nA=(",
                                        "\nDESCRIPTION ENABLED\n",
                                        "\nCOLUMN FAMILIES DESCRIPTION\n{"};
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    std::string text = sound.substr(random.below(sound.size()), random.below(400));
    for (int i = 0; i < 4; ++i)
      text.insert(random.below(text.size() + 1), pieces[random.below(pieces.size())]);
    CAPTURE(text);
    for (const Finding& finding : read_script(make_source(round % 3 == 0   ? "t.hbase"
                                                          : round % 3 == 1 ? "t.sh"
                                                                           : "t.md",
                                                          text),
                                              {})
                                      .findings)
      REQUIRE(finding.span.end() <= text.size());
  }
}

TEST_CASE("the public samples of DDL read as their README says") {
  const std::string folder = public_data("../cases/ddl");
  if (folder.empty()) return;
  const std::pair<std::string, std::string> expected[]{
      {"01-shorthand.hbase",
       "depot:parcels[p]/1 route_stats[meta,day,week]/1 depot:vans[v,fuel]/1 scan-log.v2[s:3:SNAPPY]/1"},
      {"02-multiline.hbase",
       "card_balance[now:true:ROWCOL,hist:12:34560000:GZ:FAST_DIFF]/8 card_offer[o:16384:false]/4"},
      {"03-binary-splits.hbase",
       "span_low[s:1209600]/4 span_upper[s]/4 span_lower[s]/4 span_one_high[s]/3 mangled-split@3 "
       "mangled-split@4 mangled-split@5 duplicate-split@5 mangled-split@5"},
      {"04-computed-splits.hbase", "bench_rows[f]/13 call_detail[c:7776000]/20 duplicate-split@7"},
      {"05-split-algorithms.hbase",
       "page_text[t:ZSTD]/24 blob_ref[b:1]/8 tile_cache[a,b]/10 branch_ledger[l]/5"},
      {"06-heredoc.sh", "meter-readings[r:LZ4:31536000]/6 meter-names[fwd:LZ4,rev:LZ4]/1"},
      {"07-echo-pipe.sh",
       "ferry:sailings[s:4]/1 ferry:tickets[t]/4 ferry:ports[p]/1 $1[tmp:600]/1 unknown-name@8"},
      {"08-transcript.txt", "loans[who,what]/1 holds[h:604800]/3 fines[f:2]/1 shelves[s]/2"},
      {"09-describe-1x-wrapped.txt",
       "toll_pass[img:1209600:false:131072,p:3:FAST_DIFF:SNAPPY]/? toll_rate[r:true:1]/?"},
      {"10-describe-2x.txt", "chat:message[body:93600:ZSTD,edit:2147483647:8192]/?"},
      {"11-alter-history.hbase",
       "quote[q:SNAPPY:2592000,audit:2147483647]/4 quote_stage[s]/1 defined_elsewhere[d:86400]/? "
       "alter-shortens-ttl@4 alter-loses-data@7 risky-alter@8 truncate-drops-splits@12 "
       "alter-shortens-ttl@18"},
      {"12-smart-quotes.txt", "menus[m]/1 syntax@1 syntax@2"},
      {"13-silently-ignored.hbase",
       "ping_a[p]/1 ping_b[p:2]/1 ping_c[p]/1 ping_d[p]/1 ping_e[p,q]/1 ignored-attribute@2 "
       "ignored-attribute@3 ignored-attribute@3 ignored-attribute@4 ignored-attribute@4 ignored-attribute@5 "
       "repeated-family@6"},
      {"14-rejected.hbase",
       "good_last[f]/2 unknown-compression@1 unknown-choice@2 undefined-name@3 bad-argument@4 bad-argument@5 "
       "duplicate-split@6 empty-split@7 bad-argument@8 syntax@9"},
      {"15-runbook.txt", "tide_gauge[g:SNAPPY:NONE]/5 tide_alert[a:259200]/1"}};
  for (const auto& [file, reading] : expected) CHECK(summary(read_source(folder + "/" + file)) == reading);
}

}  // namespace hbplan::testing
