#include "base/text.h"
#include "support/report.h"

namespace hbplan::testing {
namespace {

const std::string kNoChanges = "# No changes.\nexit\n";

Outcome diff(const std::string& before, const std::string& after) {
  const Sandbox box;
  box.write("old", before);
  box.write("new", after);
  return box.run("hbplan diff old new");
}

std::string family(const std::string& attributes) {
  return "table: t\nfamilies: {d: {" + attributes + "}}\n";
}

std::string keyed(const std::string& key, const std::string& fields = "id: string, ts: time") {
  return "table: t\nfamilies: [d]\nfields: {" + fields + "}\nrow_key: " + key + "\n";
}

std::string options(const std::string& attributes) { return family("") + "options: {" + attributes + "}\n"; }

std::string described(const std::string& table, const std::string& of_family = "") {
  return "Table t is ENABLED\nt, {TABLE_ATTRIBUTES => {" + table +
         "}}\nCOLUMN FAMILIES DESCRIPTION\n{NAME => 'd'" + of_family + "}\n";
}

// The rules about `alter` that a script breaks.
std::string alter_rules(const std::string& script) {
  const Sandbox box;
  box.write("t.hbase", script + "\n");
  const std::string all = Report(box, "hbplan lint t.hbase").rules();
  std::vector<std::string_view> rules = split(all, ' ');
  std::erase_if(rules, [](std::string_view rule) { return rule.find("alter") == std::string_view::npos; });
  return join(rules, " ");
}

}  // namespace

TEST_CASE("diff writes a script, with the dearest change first") {
  const Outcome outcome = diff("create 't', {NAME => 'd', VERSIONS => 3}, 'old'\n",
                               family("versions: 3, compression: gz, in_memory: true"));
  CHECK(outcome.status == 1);
  CHECK(outcome.out == R"(# Changes to 1 table: loses data (1), after compaction (1), online (1).

# t
#   loses data        family `old`: dropped
#                     all its cells are deleted
#   after compaction  family `d`: COMPRESSION NONE -> GZ
#                     new files have it; `major_compact` rewrites the rest
#   online            family `d`: IN_MEMORY false -> true
alter 't',
  {NAME => 'd', COMPRESSION => 'GZ', IN_MEMORY => true},
  {NAME => 'old', METHOD => 'delete'}

exit
)");
}

TEST_CASE("keeping less loses data, and keeping more does not") {
  for (const auto& [more, less] : {std::pair{"", "ttl: 30d"},
                                   {"ttl: 30d", "ttl: 7d"},
                                   {"versions: 2", ""},
                                   {"keep_deleted_cells: true", ""},
                                   {"ttl: 1d, versions: 2, min_versions: 1", "ttl: 1d, versions: 2"}}) {
    CHECK(diff(family(more), family(less)).status == 1);
    CHECK(diff(family(less), family(more)).status == 0);
  }
}

TEST_CASE("any change of key bytes needs a rewrite, and no other does") {
  const std::string key =
      keyed("{separator: _, parts: [{salt: [id], buckets: 16}, id, {field: ts, descending: true}]}");
  for (const auto& [from, to] : {std::pair{"16", "32"},
                                 {"separator: _", "separator: '-'"},
                                 {"true", "false"},
                                 {"[id]", "[ts]"},
                                 {"16}", "16, pad: 3}"}})
    CHECK(has(diff(key, replace_all(key, from, to)).out, "needs a rewrite (1)"));
  for (const auto& [from, to] :
       {std::pair{"id", "user"}, {"16}", "16, pad: 2, algorithm: murmur3}"}, {"true", "true, pad: 13"}})
    CHECK(diff(key, replace_all(key, from, to)).out == kNoChanges);
  CHECK(diff(keyed("{separator: _, parts: [id, ts]}"), keyed("{parts: [id, {literal: _}, ts]}")).status == 0);
}

TEST_CASE("diff does not take a table that it could not read for one that is dropped") {
  const std::string both = "create 'a', 'f'\ncreate 'b', 'f'\n";
  CHECK(diff(both, "create 'a', 'f'\ncreate 'b', {NAME => 'f'\n").status == 2);
  CHECK(diff(both, "create 'a', 'f'\nalter 'b', 'g'\n").status == 0);
  CHECK(has(diff(both, "create 'a', 'f'\n").out, "disable 'b'\ndrop 'b'\n"));
  CHECK(has(diff("create 'a', 'f'\n", both).out, "create 'b',\n  {NAME => 'f'}\n"));
}

TEST_CASE("diff writes no statement where a plain alter is the wrong way") {
  const Outcome mob = diff(family("is_mob: true, mob_threshold: 1GB"), family(""));
  CHECK(mob.status == 1);
  CHECK_FALSE(has(mob.out, "\nalter"));
  const Outcome tracker =
      diff(described("METADATA => {'hbase.store.file-tracker.impl' => 'FILE'}"), family(""));
  CHECK(tracker.status == 1);
  CHECK_FALSE(has(tracker.out, "\nalter"));
}

TEST_CASE("diff does not pass the end of a protection, or what it does not know") {
  for (const std::string& live :
       {described("", ", ENCRYPTION => 'AES'"), described("", ", REPLICATION_SCOPE => '1'"),
        described("coprocessor$1 => '|a.Index|1|'"), described("METADATA => {'SPLIT_POLICY' => 'a.Policy'}"),
        described("", ", CONFIGURATION => {'hbase.io.compress.zstd.dictionary' => '/d'}"),
        described("", ", METADATA => {'anything' => 'x'}")}) {
    CAPTURE(live);
    CHECK(diff(live, family("")).status == 1);
  }
  for (const std::string& wanted :
       {options("readonly: true"), options("durability: skip_wal"), family("dfs_replication: 1"),
        options("configuration: {hbase.hstore.blockingStoreFiles: 0}"),
        options("configuration: {hbase.hstore.compaction.min: 7, hbase.hstore.blockingStoreFiles: 7}"),
        options("configuration: {hbase.hstore.compaction.min: 5, hbase.hstore.compaction.max: 4}"),
        family("metadata: {TTL: 60}"),
        options("flush_policy: org.apache.hadoop.hbase.regionserver.FlushLargeStoresPolicy")}) {
    CAPTURE(wanted);
    CHECK(diff(family(""), wanted).status == 1);
  }
  CHECK(diff(family("is_mob: true, ttl: 1d"), family("is_mob: true, ttl: 2d")).status == 1);
}

TEST_CASE("what is new is judged only by what it needs of the cluster") {
  const std::string old = "create 'a', {NAME => 'f', COMPRESSION => 'ZSTD'}\ncreate 'b', 'f'\n";
  CHECK(diff(old, old + "alter 'a', {NAME => 'g', COMPRESSION => 'ZSTD', TTL => 60}\n").status == 0);
  CHECK(diff(old, old + "alter 'b', {NAME => 'g', COMPRESSION => 'ZSTD'}\n").status == 1);
  CHECK(
      diff(old, old + "create 'c', 'f', {DURABILITY => 'SKIP_WAL', METADATA => {'team' => 'x'}}\n").status ==
      0);
  CHECK(diff(old, old + "create 'c', {NAME => 'f', ENCRYPTION => 'AES'}\n").status == 1);
}

TEST_CASE("two ways to write one table do not differ") {
  for (const auto& [live, wanted] : std::vector<std::pair<std::string, std::string>>{
           {described("METADATA => {'NORMALIZER_TARGET_REGION_SIZE_MB' => '8'}"),
            options("normalizer_target_region_size: 8")},
           {described("METADATA => {'NORMALIZER_TARGET_REGION_SIZE' => '8'}"),
            options("normalizer_target_region_size: 8") + "hbase: '2.4'\n"},
           {described("", ", METADATA => {'STORAGE_POLICY' => 'ALL_SSD'}"),
            family("storage_policy: all_ssd")},
           {described("", ", VERSIONS => '3'"), family("metadata: {VERSIONS: 3}")},
           {described("METADATA => {'hbase.store.file-tracker.impl' => 'DEFAULT'}"),
            options("configuration: {hbase.store.file-tracker.impl: DEFAULT}")},
           {described("coprocessor$4 => '|a.B|1|'"), options("metadata: {coprocessor$1: '|a.B|1|'}")},
           {described("DURABILITY => 'ASYNC_WAL'"),
            options("deferred_log_flush: true") + "hbase: '1.4'\n"}}) {
    CAPTURE(wanted);
    CHECK(diff(live, wanted).out == kNoChanges);
  }
}

TEST_CASE("only a REPLICATION_SCOPE of 1 ships edits") {
  const auto scope = [](int from, int to) {
    return diff(family(fmt::format("replication_scope: {}", from)),
                family(fmt::format("replication_scope: {}", to)));
  };
  CHECK(has(scope(1, 2).out, "peer clusters get no more writes"));
  CHECK(scope(1, 2).status == 1);
  CHECK(scope(0, 2).status == 1);
  CHECK(scope(2, 1).status == 0);
  CHECK(scope(2, 0).status == 0);
  CHECK(alter_rules("alter 't', {NAME => 'd', REPLICATION_SCOPE => 2}") == "risky-alter");
}

TEST_CASE("a value that can overload the servers is risky, though it harms no cell") {
  for (const std::string& changed :
       {options("compaction_enabled: false"), options("region_replication: 1000"),
        options("memstore_flushsize: 1099511627776"), options("memstore_flushsize: 1MB"),
        options("max_filesize: 2MB"), options("max_filesize: 101GB"), options("split_enabled: false"),
        options("split_policy: org.apache.hadoop.hbase.regionserver.DisabledRegionSplitPolicy"),
        options("normalization_enabled: true"),
        options("configuration: {hbase.hregion.max.filesize: 2097152}"), family("blockcache: false"),
        family("blocksize: 16MB"), family("dfs_replication: 100")}) {
    CAPTURE(changed);
    const Outcome outcome = diff(family(""), changed);
    CHECK(outcome.status == 1);
    CHECK(has(outcome.out, "risky (1)"));
  }
  for (const std::string setting : {"hregion.majorcompaction: 1", "hstore.compaction.min: 100000"})
    CHECK(diff(family(""), options("configuration: {hbase." + setting + "}")).status == 1);
  CHECK(diff(options("region_replication: 2"), family("")).status == 1);
  CHECK(diff(options("compaction_enabled: false, max_filesize: 2MB"),
             options("region_replication: 3, memstore_flushsize: 1GB, configuration: "
                     "{hbase.hregion.majorcompaction: 0}"))
            .status == 0);
  CHECK(alter_rules("alter 't', REGION_REPLICATION => 1000") == "risky-alter");
}

TEST_CASE("a script that only alters is applied to the old tables, and drops none") {
  const std::string old =
      "create 'a', {NAME => 'f', VERSIONS => 5, MIN_VERSIONS => 2}, 'g'\ncreate 'b', 'f'\n"
      "alter 'b', 'coprocessor' => '|a.Old|1|'\n";
  const Outcome more = diff(old, "alter 'a', {NAME => 'f', VERSIONS => 6}\n");
  CHECK(more.status == 0);
  CHECK(more.out.ends_with("\nalter 'a', {NAME => 'f', VERSIONS => 6}\n\nexit\n"));
  CHECK_FALSE(has(more.out, "drop"));
  CHECK(has(diff(old, "alter 'a', 'delete' => 'g'\n").out, "loses data        family `g`: dropped"));
  CHECK(has(diff(old, "alter 'b', METHOD => 'table_remove_coprocessor', CLASSNAME => 'a.Old'\n").out,
            "{METADATA => {'coprocessor$1' => nil}}"));
  CHECK(has(diff(old, "alter 'b', 'coprocessor' => '|a.New|1|'\n").out,
            "alter 'b', {'coprocessor' => '|a.New|1|'}\n"));
  CHECK(has(diff(old, "alter 'a', {NAME => 'f', VERSIONS => 1}\n").err, "MIN_VERSIONS is 2, above VERSIONS"));
  CHECK(diff(old, "alter 'a', 'h'\ndisable 'b'\ndrop 'b'\n").status == 2);
  CHECK(diff(old, "alter 'c', 'f'\n").status == 2);
  CHECK(diff("create 'a', 'f'\n", "alter 'c', 'f'\n").status == 2);
}

TEST_CASE("diff passes nothing that it could not see whole") {
  const std::string known = "create 'a', {NAME => 'f', VERSIONS => 2}\n";
  const std::string unknown = "create 'a', {NAME => 'f', VERSIONS => ENV['V'].to_i}\n";
  CHECK(has(diff(unknown, known).out, "loses data        family `f`: VERSIONS unknown -> 2"));
  CHECK(diff(known, unknown).status == 1);
  CHECK(diff(known + "alter 'a', NAME => 'f', VERSIONS => 1 if ENV['X']\n", known).status == 1);
  const std::string two = known + "create 'b', 'f'\n";
  CHECK(diff(two, known + "create ARGV[0], 'f'\n").status == 2);
  CHECK(diff(known + "create ARGV[0], 'f'\n", two).status == 2);
  CHECK(has(diff(two, family("") + "---\n" + family("ttl: 1d")).err, "`t` is given twice"));
}

TEST_CASE("diff reads a spec for the configured version") {
  const Sandbox box;
  box.write("old.yaml", family(""));
  box.write("new.yaml", options("region_replication: 2"));
  box.write("mob.yaml", family("is_mob: true"));
  CHECK(box.run("hbplan diff old.yaml new.yaml").status == 0);
  CHECK(has(box.run("hbplan diff old.yaml new.yaml --hbase 2.3").out, "disable 't'\nalter"));
  box.write(".hbplan.yaml", "hbase: '1.4'\n");
  CHECK(has(box.run("hbplan diff old.yaml mob.yaml").err, "1.4 has no IS_MOB"));
}

TEST_CASE("lint finds in an alter what diff does not pass") {
  const std::string create =
      "create 't', {NAME => 'f', VERSIONS => 3, IS_MOB => true, REPLICATION_SCOPE => 1}, 'g'\n";
  for (const auto& [arguments, rule] : std::vector<std::pair<std::string, std::string>>{
           {"NAME => 'f', VERSIONS => 2", "alter-loses-data"},
           {"NAME => 'f', IS_MOB => false", "alter-loses-data"},
           {"'delete' => 'g'", "alter-loses-data"},
           {"NAME => 'g', METADATA => {'TTL' => 60}", "alter-shortens-ttl"},
           {"NAME => 'f', REPLICATION_SCOPE => 0", "risky-alter"},
           {"'coprocessor' => '|a.B||'", "unproven-alter"},
           {"NAME => 'f', VERSIONS => 4, COMPRESSION => 'GZ'", ""},
           {"NAME => 'g', VERSIONS => 1, IS_MOB => false", ""},
           {"NAME => 'h', TTL => 60", ""}}) {
    CAPTURE(arguments);
    const std::string script = create + "alter 't', " + arguments;
    CHECK(alter_rules(script) == rule);
    CHECK(diff(create, script).status == (rule.empty() ? 0 : 1));
  }
}

TEST_CASE("lint judges an alter of a table that it has not seen") {
  CHECK(alter_rules("alter 't', NAME => 'f', VERSIONS => 3").empty());
  CHECK(alter_rules("alter 't', NAME => 'f', VERSIONS => 1") == "alter-loses-data");
  CHECK(alter_rules("alter 't', NAME => 'f', METHOD => 'delete'\nalter 't', 'g'") == "alter-loses-data");
  CHECK(alter_rules("alter 't', METHOD => 'table_att_unset', NAME => 'coprocessor$1'") == "risky-alter");
  CHECK(alter_rules("alter 't', METHOD => 'table_att_unset', NAME => 'MAX_FILESIZE'").empty());
}

}  // namespace hbplan::testing
