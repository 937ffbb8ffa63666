"""Each change that `diff` passes, made on a real table that holds cells. scripts/test replays the answers."""

import json
import re

import harness
import pytest
from shell_cases import ask, escape

PACKAGE = "org.apache.hadoop.hbase.regionserver"
PREFIX_BLOOM = "bloomfilter: rowprefix_fixed_length, configuration: {RowPrefixBloomFilter.prefix_length: @}"


def each(template, values=""):
    return [template.replace("@", value) for value in values.split(" ")]


def settings(text, prefix="hbase."):
    return [f"configuration: {{{prefix}{pair.replace('=', ': ')}}}" for pair in text.split()]


# Each is set on a plain table, and unset again. A setting has the lowest value that `diff` passes.
FAMILY_VALUES = [
    *each("@: 3", "versions dfs_replication"),
    *each("@: 1", "min_versions replication_scope dfs_replication"),
    "replication_scope: 2",
    "ttl: 30d",
    *each("keep_deleted_cells: @", "true ttl"),
    *each("compression: @", "gz snappy lz4 zstd lzo brotli"),
    *each("compression_compact@: gz", " _major _minor"),
    *each("data_block_encoding: @", "prefix diff fast_diff row_index_v1"),
    *each("bloomfilter: @", "none rowcol"),
    *each(PREFIX_BLOOM, "4"),
    *each("blocksize: @", "1KB 4KB 1MB 16MB"),
    *each("@: false", "blockcache compress_tags"),
    *each("@: true", "in_memory evict_blocks_on_close prefetch_blocks_on_open is_mob new_version_behavior"),
    *each("cache_@_on_write: true", "data index blooms"),
    *each("storage_policy: @", "all_ssd cold"),
    "encryption: AES",
    *each("in_memory_compaction: @", "none basic eager adaptive"),
    "mob_threshold: 10",
    "mob_compact_partition_policy: weekly",
    "metadata: {VERSIONS: 3}",
    *settings("hstore.blockingStoreFiles=7 io.compress.zstd.level=1"),
    *settings("io.storefile.bloom.error.rate=0.0001", ""),
]
TABLE_VALUES = [
    *each("max_filesize: @", "2MB 1GB 100GB"),
    *each("memstore_flushsize: @", "1MB 32MB 1GB"),
    *each("durability: @", "skip_wal async_wal sync_wal fsync_wal"),
    *each(f"split_policy: {PACKAGE}.@RegionSplitPolicy", "Disabled KeyPrefix DelimitedKeyPrefix Busy"),
    *each(f"flush_policy: {PACKAGE}.Flush@Policy", "AllStores AllLargeStores NonSloppyStoresFirst"),
    *each("@: true", "readonly normalization_enabled"),
    *each("@: false", "compaction_enabled split_enabled merge_enabled region_memstore_replication"),
    *each("normalizer_target_region_@: 8", "count size size_mb"),
    *each("region_replication: @", "2 3"),
    "priority: 1",
    "erasure_coding_policy: RS-6-3-1024k",
    "owner: ann",
    "metadata: {coprocessor$1: '|org.apache.hadoop.hbase.coprocessor.MultiRowMutationEndpoint|1001|'}",
    *each("metadata: {hbase.store.file-tracker.impl: @}", "FILE"),
    "metadata: {note: unknown}",
    *settings(f"""
        cells.scanned.per.heartbeat.check=1 hregion.majorcompaction=0 hregion.majorcompaction.jitter=0
        hregion.max.filesize=1073741824 hregion.max.filesize.jitter=0 hregion.memstore.block.multiplier=2
        hregion.memstore.flush.size=33554432 hstore.compaction.date.tiered.incoming.window.min=1
        hstore.compaction.date.tiered.max.storefile.age.millis=1 hstore.compaction.kv.max=1
        hstore.compaction.max=3 hstore.compaction.max.size=536870912
        hstore.compaction.max.size.offpeak=536870912
        hstore.compaction.min=2 hstore.compaction.min.size=0 hstore.compaction.ratio=0.5
        hstore.compaction.ratio.offpeak=0.5 hstore.compaction.scanner.size.limit=1048576
        hstore.compactionThreshold=2 hstore.min.locality.to.skip.major.compact=0
        hstore.open.and.close.threads.max=1 offpeak.end.hour=-1 offpeak.start.hour=-1
        region.replica.wait.for.primary.flush=false regionserver.minibatch.size=1
        regionserver.optionalcacheflushinterval=0 regionserver.region.split_restriction.delimiter=_
        regionserver.region.split.policy={PACKAGE}.ConstantSizeRegionSplitPolicy
        regionserver.region.split_restriction.prefix_length=1
        regionserver.region.split_restriction.type=KeyPrefix
        server.compactchecker.interval.multiplier=1 storescanner.pread.max.bytes=0"""),
    *settings(
        "DelimitedKeyPrefixRegionSplitPolicy.delimiter=_ KeyPrefixRegionSplitPolicy.prefix_length=1", ""
    ),
]
# Changes of a family that matter only beside another attribute. Each is made in both directions.
FAMILY_PAIRS = [
    ("ttl: 30d, versions: 2", "ttl: 30d, versions: 2, min_versions: 1"),
    ("ttl: 30d, keep_deleted_cells: ttl", "ttl: 30d, keep_deleted_cells: true"),
    ("keep_deleted_cells: ttl", "keep_deleted_cells: true"),
    ("is_mob: true", "is_mob: true, mob_threshold: 10"),
    ("is_mob: true", "is_mob: true, mob_threshold: 1000000"),
    ("is_mob: true", "is_mob: true, compression: gz, data_block_encoding: fast_diff"),
    ("new_version_behavior: true", "new_version_behavior: true, versions: 3"),
    ("compression: zstd", "compression: zstd, configuration: {hbase.io.compress.zstd.level: 22}"),
    ("data_block_encoding: diff", "data_block_encoding: diff, compress_tags: false"),
    tuple(each(PREFIX_BLOOM, "2 6")),
]
# What `diff` does not pass, as a plain `alter`. They show that the check can fail, and why each is held back.
HARMFUL = [
    ("is_mob: true", "", "{NAME => 'd', IS_MOB => false}", "lost large"),
    ("new_version_behavior: true", "", "{NAME => 'd', NEW_VERSION_BEHAVIOR => false}", "lost masked"),
    ("versions: 3", "", "{NAME => 'd', VERSIONS => 1}", "lost versions"),
    ("", "ttl: 30d", "{NAME => 'd', TTL => 2592000}", "lost ancient"),
    ("keep_deleted_cells: true", "", "{NAME => 'd', KEEP_DELETED_CELLS => false}", "lost deleted"),
    ("", "compression: lzo", "{NAME => 'd', COMPRESSION => 'LZO'}", "refused"),
    ("", "encryption: AES", "{NAME => 'd', ENCRYPTION => 'AES'}", "refused"),
    ("", "configuration: {hbase.store.file-tracker.impl: FILE}",
     "{NAME => 'd', CONFIGURATION => {'hbase.store.file-tracker.impl' => 'FILE'}}", "refused"),
]  # fmt: skip


def spec(family="", options="", more=""):
    return f"{{table: NAME, splits: none, families: {{d: {{{family}}}{more}}}, options: {{{options}}}}}"


def changes():
    pairs = [(spec(), spec(family=value)) for value in FAMILY_VALUES]
    pairs += [(spec(), spec(options=value)) for value in TABLE_VALUES]
    pairs += [(spec(family=a), spec(family=b)) for a, b in FAMILY_PAIRS]
    pairs += [(spec(), spec(more=", e: {ttl: 1d, is_mob: true}"))]
    return [change for old, new in pairs for change in ((old, new), (new, old))]


@pytest.fixture(scope="module")
def outcomes(shell, hbplan, tmp_path_factory):
    """A row for each change: OLD, NEW, and if it was tried, the statements, the outcome and `describe`."""
    folder = tmp_path_factory.mktemp("diff")

    def diff(old, new):
        (folder / "new.yaml").write_text(new)
        done = hbplan("diff", "-", folder / "new.yaml", "--format", "json", stdin=old, check=False)
        assert done.returncode in (0, 1), done.stderr
        return done.returncode, json.loads(done.stdout)["tables"]

    rows, tried = [], []
    for old, new in changes():
        status, tables = diff(old, new)
        rows.append([old, new])
        if status == 0:
            rows[-1].append(tables[0]["statements"])
            tried.append(rows[-1])
    for old, new, alter, _ in HARMFUL:
        rows.append([spec(old), spec(new), f"alter 'NAME', {alter}\n"])
        tried.append(rows[-1])
    cases = []
    for i, (old, _, alter) in enumerate(tried):
        scripts = {"create": hbplan("ddl", "-", stdin=old).stdout, "alter": alter}
        cases.append({key: text.replace("'NAME'", f"'change{i}'") for key, text in scripts.items()})
        cases[-1]["table"] = f"change{i}"
    describe = "list('change[0-9]+').each { |name| describe name }; nil"
    answers, printed = ask(shell, folder, cases, after=describe, driver="change_cases.rb")
    described = dict(re.findall(r"(?s)Table change(\d+) is ENABLED\nchange\d+(.*?row\(s\))", printed))
    for i, (row, outcome) in enumerate(zip(tried, answers, strict=True)):
        row.append(outcome)
        if outcome == "kept":
            row.append(f"Table NAME is ENABLED\nNAME{described[str(i)]}\n")
    return rows, diff


def test_a_change_that_passes_is_accepted_keeps_every_cell_and_leaves_no_difference(outcomes):
    rows, diff = outcomes
    passed = [row for row in rows[: -len(HARMFUL)] if len(row) > 2]
    assert len(passed) > 150
    # This server has neither the codecs nor a key provider, so it cannot hold these in the first place.
    assert [row[0] for row in passed if row[3] == "cannot be created"] == [
        spec(f"compression: {codec}") for codec in ("lzo", "brotli")
    ]
    made = [row for row in passed if row[3] != "cannot be created"]
    assert [row[:4] for row in made if row[3] != "kept"] == []
    assert [row for row in made if diff(row[4], row[1]) != (0, [])] == []


def test_changes_that_do_harm_do_not_pass(outcomes):
    rows, diff = outcomes
    assert [row[3] for row in rows[-len(HARMFUL) :]] == [harm for *_, harm in HARMFUL]
    assert [diff(*row[:2])[0] for row in rows[-len(HARMFUL) :]] == [1] * len(HARMFUL)


def test_record_the_changes(outcomes, recorded):
    recorded("changes.tsv", harness.tsv(map(escape, row) for row in outcomes[0]))
