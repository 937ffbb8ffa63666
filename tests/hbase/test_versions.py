"""What `ddl`, `diff` and `lint` make of other versions, held against their clients, servers and shells."""

import re

import harness
import pytest
import test_scripts
from shell_cases import escape
from test_diff import FAMILY_VALUES, TABLE_VALUES, spec
from test_scripts import each

VALUES = [spec(family=value) for value in FAMILY_VALUES] + [spec(options=value) for value in TABLE_VALUES]
VALUES += [spec(f"compression: {codec}") for codec in ("bzip2", "lzma")]
VALUES += [spec("data_block_encoding: prefix_tree"), spec("cache_data_in_l1: true")]
VALUES += [spec(options="deferred_log_flush: true")]
# The old servers have no native codecs, no key provider and no HDFS.
NEEDS_SETUP = "(?i)snappy|lz4|zstd|lzo|encryption|tracker|readonly: true"
# What came or went between 1.7 and 2.6.
LATER = [
    *each(
        "create 'T', {NAME => 'f', @}",
        "COMPRESSION => 'BROTLI' | COMPRESSION => 'LZMA' | NEW_VERSION_BEHAVIOR => true | "
        "CACHE_DATA_IN_L1 => true",
    ),
    *each(
        "create 'T', 'f', {@}",
        "MERGE_ENABLED => false | NORMALIZER_TARGET_REGION_SIZE => 8 | "
        "NORMALIZER_TARGET_REGION_SIZE_MB => 8 | "
        "ERASURE_CODING_POLICY => 'RS-6-3-1024k' | DEFERRED_LOG_FLUSH => true | OWNER => 'ann' | "
        "NUMREGIONS => 2, SPLITALGO => 'DecimalStringSplit' | METADATA => {'ERASURE_CODING_POLICY' => 'any'}",
    ),
    *each(
        "create 'T', 'f', {CONFIGURATION => {'a' => 'b'}}; alter 'T', {@}",
        "METHOD => 'table_conf_unset', NAME => 'a' | METHOD => 'table_att_unset', NAME => 'a' | "
        "METHOD => 'table_remove_coprocessor', 'CLASSNAME' => 'a.B' | REGION_REPLICATION => 2 | "
        "PRIORITY => 1, REOPEN_REGIONS => 'false' | PRIORITY => 1, 'REOPEN_REGIONS' => false",
    ),
]


def minor(release):
    return ".".join(release.split(".")[:2])


def in_version(text, version, name):
    return text.replace("table: NAME", f"table: {name}, hbase: '{version}'")


@pytest.mark.parametrize("release", harness.CLIENT_VERSIONS)
def test_java_is_written_exactly_when_the_client_compiles_it(release, hbplan, tmp_path):
    written, refused = [], {}
    for i, text in enumerate(VALUES):
        path = tmp_path / f"T{i}.java"
        for version in (minor(release), "1.7" if release < "2" else "2.6"):
            done = hbplan("ddl", "-", "--lang", "java", stdin=in_version(text, version, f"t{i}"), check=False)
            if done.returncode == 0:
                path.write_text(done.stdout)
                if version == minor(release):
                    written.append(path)
                else:
                    refused[path] = text
                break
    assert len(written) > 70
    harness.compile_java(["--release", "8", *written], tmp_path, f"client-{release}")
    if refused:
        javac = ["javac", "-proc:none", "-cp", harness.jars(f"client-{release}"), "-d", tmp_path, *refused]
        errors = harness.run(javac, check=False).stderr
        # Java passes these as text, or under an older name.
        needs_no_call = "erasure_coding_policy|owner|region_size_mb|split.policy"
        compiled = [
            text for path, text in refused.items() if not re.search(rf"{path.name}:\d+: error", errors)
        ]
        assert [text for text in compiled if not re.search(needs_no_call, text)] == []


def test_diff_sets_and_unsets_each_attribute_in_an_old_shell(old_hbase, hbplan, tmp_path):
    version = minor(old_hbase.version)

    def usable(values, level):
        """The last value of each key that the version has."""
        found = {}
        for value in values:
            done = hbplan("ddl", "-", stdin=in_version(spec(**{level: value}), version, "t"), check=False)
            if done.returncode == 0 and not re.search(NEEDS_SETUP, value):
                found[value.split(":")[0]] = value
        return ", ".join(found.values())

    # `diff` writes no statement that turns MOB off, and a prefix bloom filter would bring a second map.
    families = usable(
        [value for value in FAMILY_VALUES if not re.search("is_mob|prefix_fixed", value)], "family"
    )
    options = usable([*TABLE_VALUES, "deferred_log_flush: true"], "options")
    plain, full = tmp_path / "plain.yaml", tmp_path / "full.yaml"
    plain.write_text(in_version(spec(), version, "changing"))
    full.write_text(in_version(spec(families, options), version, "changing"))
    script = hbplan("ddl", plain).stdout
    for old, new in ((plain, full), (full, plain)):
        script += (
            hbplan("diff", old, new, check=False).stdout.removesuffix("exit\n") + "describe 'changing'\n"
        )
    assert script.count("=>") > 60
    described = re.findall(r"(?s)Table changing is ENABLED.*?row\(s\)", old_hbase.shell(script).stdout)
    for text, new in zip(described, (full, plain), strict=True):
        assert hbplan("diff", "-", new, "--hbase", version, stdin=text).stdout == "# No changes.\nexit\n"


def test_record_the_refusals_of_an_old_release(old_hbase, recorded, tmp_path):
    """It comes last, since it leaves regions that do not open. scripts/test replays it."""
    scripts = [
        script
        for script in [*test_scripts.single_definitions(), *LATER]
        if not re.search(NEEDS_SETUP, script)
    ]
    scripts.remove("create 'T', 'f', {SPLITS => 'a'}")  # Only Ruby 1.8 takes a string for a list.
    scripts = [test_scripts.named(script, f"limit{i}") for i, script in enumerate(scripts)]
    (tmp_path / "cases.txt").write_text("\n".join(scripts))
    old_hbase.shell(f"eval(File.read('{harness.HERE / 'old_shell_cases.rb'}'), binding); nil", cwd=tmp_path)
    answers = (tmp_path / "answers.txt").read_text().split()
    recorded(
        f"limits-{minor(old_hbase.version)}.tsv", harness.tsv(zip(map(escape, scripts), answers, strict=True))
    )
