"""What the real shell makes of scripts and of definitions around every limit. scripts/test replays both."""

import random
import re

import harness
from shell_cases import ask, case, escape, facts

POLICIES = "org.apache.hadoop.hbase.regionserver"
FIFO = f"'hbase.hstore.defaultengine.compactionpolicy.class' => '{POLICIES}.compactions.FIFOCompactionPolicy'"
PREFIX = "BLOOMFILTER => 'ROWPREFIX_FIXED_LENGTH'"


def each(template, values):
    return [template.replace("@", value) for value in values.split(" | ")]


NAMES = each(
    "@", "T.a-b | .T | -T | T! | T x | T表 | T😀 | Té | default:T | :T | T: | a-b:T | default:T:x | zookeeper"
)
FAMILIES = each(
    "@",
    f" | .f | f. | a:b | a/b | a\\\\b | a b | 列 | recovered.edits | {'f' * 127} | {'f' * 128} | {'列' * 43}",
)
FAMILY_PAIRS = [
    *each(
        "VERSIONS => @", "0 | 1 | -1 | '3' | ' 3' | '+3' | 2.9 | '2.0' | 2147483647 | 2147483648 | nil | true"
    ),
    *each("MIN_VERSIONS => @", "-1 | 0 | 1 | 2 | 2, VERSIONS => 2 | 3, VERSIONS => 2"),
    *each(
        "TTL => @", "0 | 1 | -1 | 2147483647 | 2147483648 | '2592000000' | 'forever' | '7d' | '1 WEEK' | 1.5"
    ),
    *each(
        "TTL => '@'",
        "2 DAYS | 1day1second | 1 HOUR 1 DAY | 86400  | 60 SECONDS (1 MINUTE) | 61 SECONDS (1 MINUTE)",
    ),
    *each("TTL => '@'", "1.5 DAYS | 24856 DAYS | 24855 DAYS | 49711 DAYS | 4294967356"),
    *each(
        "BLOCKSIZE => @", "1023 | 1024 | 16777216 | 16777217 | '64KB' | '64 k' | '1MB 1B' | '1.5KB' | '64KiB'"
    ),
    *each("BLOCKSIZE => @", "'2048 B (2KB)' | '2049 B (2KB)' | '17M' | '4GB 64KB'"),
    *each("COMPRESSION => @", "'gz' | 'GZIP' | 'Snappy' | 'lz4' | 'ZSTD' | '' | SNAPPY | 1"),
    *each("COMPRESSION_COMPACT@", " => 'GZ' | _MAJOR => 'gz' | _MINOR => 'zip'"),
    *each("DATA_BLOCK_ENCODING => '@'", "FAST_DIFF | fast_diff | ROW_INDEX_V1 | PREFIX_TREE"),
    *each("BLOOMFILTER => @", "'none' | 'ROWCOL' | 'COL' | true | 'ROWPREFIX_FIXED_LENGTH'"),
    *each(
        PREFIX + ", CONFIGURATION => {'RowPrefixBloomFilter.prefix_length' => @}",
        "0 | 1 | 32767 | 32768 | 'x'",
    ),
    PREFIX + ", METADATA => {'RowPrefixBloomFilter.prefix_length' => 4}",
    *each("IN_MEMORY => @", "true | 'TRUE' | 'yes' | 1 | 0"),
    *each("KEEP_DELETED_CELLS => @", "false | 'ttl' | 'yes' | 1"),
    *each("REPLICATION_SCOPE => @", "-1 | 0 | '1' | 2 | 3"),
    *each("DFS_REPLICATION => @", "-1 | 0 | 1 | 32767 | 32768"),
    *each("IN_MEMORY_COMPACTION => '@'", "BASIC | basic | NONE"),
    *each(
        "IS_MOB => true, @",
        "MOB_THRESHOLD => 10 | MOB_THRESHOLD => '1KB' | MOB_COMPACT_PARTITION_POLICY => 'weekly'",
    ),
    *each(
        "@",
        "MOB_COMPACT_PARTITION_POLICY => 'yearly' | STORAGE_POLICY => 'hot' | "
        "CONFIGURATION => 'x' | VERSION => 1",
    ),
    *each("CONFIGURATION => {'hbase.hstore.@}", "blockingStoreFiles' => 'x' | blockingStoreFiles' => 30"),
    *each("CONFIGURATION => {'hbase.hstore.@}", "compaction.ratio' => '1,2' | compaction.ratio' => '1.2F'"),
    *each(
        "CONFIGURATION => {'hbase.hstore.@}",
        "engine.class' => 'DateTieredStoreEngine' | compaction.min' => 2**31",
    ),
    *each("TTL => 60, CONFIGURATION => {" + FIFO + ", 'hbase.hstore.blockingStoreFiles' => @}", "999 | 1000"),
    *each(
        "@, CONFIGURATION => {" + FIFO + ", 'hbase.hstore.blockingStoreFiles' => 1000}",
        "VERSIONS => 1 | TTL => 9, MIN_VERSIONS => 1",
    ),
]
TABLE_PAIRS = [
    *each(
        "MAX_FILESIZE => @",
        "2097151 | 2097152 | '2MB' | '1 mb' | '10 g' | '1GB 512MB' | '1.5GB' | '1PB' | -1 | 2**63",
    ),
    *each("MEMSTORE_FLUSHSIZE => @", "1048575 | 1048576 | '128MB' | '128'"),
    *each("DURABILITY => @", "'SKIP_WAL' | 'skip_wal' | 'NONE'"),
    *each("REGION_REPLICATION => @", "0 | 1 | '2' | 65537"),
    *each(
        f"SPLIT_POLICY => '{POLICIES}.@'",
        "DisabledRegionSplitPolicy | BusyRegionSplitPolicy | SteppingRegionSplitPolicy",
    ),
    *each("SPLIT_POLICY => '@'", "DisabledRegionSplitPolicy | org.apache.hadoop.hbase.SteppingSplitPolicy"),
    *each(
        "SPLITS => @",
        "[] | [''] | ['a', 'a'] | ['a', '\\x61'] | ['b', 'a'] | [1] | 'a' | [nil] | [['a']] | ('a'..'c')",
    ),
    *each("SPLITS => @", '["\\x80", "\\x81"] | ["\\x7f", "\\x80"] | [\'中\', \'-\']'),
    *each("NUMREGIONS => @, SPLITALGO => 'HexStringSplit'", "1 | 2 | '2' | 0"),
    *each(
        "@", "NUMREGIONS => 2 | SPLITALGO => 'UniformSplit' | NUMREGIONS => 2, SPLITALGO => 'hexstringsplit'"
    ),
    *each(
        "@",
        "METHOD => 'table_att' | METHOD => 'delete' | READONLY => 1 | "
        "SPLIT_ENABLED => false | PRIORITY => 'x'",
    ),
    *each(
        "CONFIGURATION => {'hbase.hregion.@}",
        "max.filesize' => '10GB' | max.filesize' => 2097151 | max.filesize' => 2097152",
    ),
    *each(
        "CONFIGURATION => {'hbase.hregion.@}",
        "memstore.flush.size' => 1 | majorcompaction' => 0 | majorcompaction' => '7d'",
    ),
    *each(
        "MAX_FILESIZE => 1000000, CONFIGURATION => {'hbase.@}",
        "table.sanity.checks' => false | hregion.max.filesize.limit' => 9",
    ),
]


def single_definitions():
    yield from (f"create '{name}', 'f'" for name in NAMES)
    yield from (f"create 'T', '{name}'" for name in FAMILIES)
    yield from (f"create 'T', {{NAME => 'f', {pair}}}" for pair in FAMILY_PAIRS)
    yield from (f"create 'T', 'f', {{{pair}}}" for pair in TABLE_PAIRS)


def definitions():
    """Each value on its own, and then seeded pairs of them."""
    yield from single_definitions()
    draw = random.Random(1)
    for _ in range(140):
        yield f"create 'T', {{NAME => 'f', {draw.choice(FAMILY_PAIRS)}}}, {{{draw.choice(TABLE_PAIRS[:-2])}}}"


def named(script, name):
    return re.sub(r"(?<=['\":.-])T(?![A-Za-z])", name, script)


def record(shell, folder, prefix, scripts):
    cases = [
        case(named(script, f"{prefix}{i}") + "\n", rf"{prefix}{i}(\D.*)?") for i, script in enumerate(scripts)
    ]
    answers, _ = ask(shell, folder, cases)
    return [
        [escape(asked["script"]), "refused" if answer["errors"] else "accepted", *facts(answer)]
        for asked, answer in zip(cases, answers, strict=True)
    ]


def test_scripts(shell, recorded, tmp_path):
    scripts = (harness.HERE / "scripts.txt").read_text().strip().split("\n\n")[1:]
    recorded("scripts.tsv", harness.tsv(record(shell, tmp_path, "script", scripts)))


def test_definitions_around_the_limits(shell, recorded, tmp_path):
    rows = record(shell, tmp_path, "limit", definitions())
    assert len(rows) >= 300
    recorded("limits.tsv", harness.tsv(rows))


def test_builtin_splits(recorded):
    recorded("builtin_splits.tsv", harness.java("BuiltinSplits"))
