"""What `ddl`, `splits`, `import` and `diff` write, run on the real HBase."""

import hashlib
import json
import os
import re

import harness
import pytest
from shell_cases import ask, case, escape

EVERY = (harness.HERE / "specs/every_attribute.yaml").read_text()
SPECS = {f"{path.parent.name}_{path.stem}": path for path in sorted(harness.ROOT.glob("examples/*/*.yaml"))}
ODD_KEYS = [
    r"\x00",
    " edge ",
    '"',
    "#{x}",
    "'",
    r"\x5Cx41",
    r"a\x0Ab",
    escape("é"),
    escape("中"),
    r"\xFF\xFF",
]


def only(answer):
    assert not answer["errors"]
    (facts,) = answer["tables"].values()
    return facts


def splits(facts):
    return sorted(fact.removeprefix("split ") for fact in facts if fact.startswith("split "))


def renamed(path, name, folder):
    """A copy of a spec under another table name, which still finds its sample."""
    text = re.sub(r"(?m)^table: .*", f"table: {name}", path.read_text())
    copy = folder / f"{name.replace(':', '+')}.yaml"
    copy.write_text(re.sub(r"(?m)\bsample: (?=\w)", f"sample: {path.parent}/", text))
    return copy


@pytest.fixture(scope="module")
def created(hbase, shell, hbplan, tmp_path_factory):
    """Makes each spec's table in three ways. Gives the specs, the facts and `describe` output."""
    folder = tmp_path_factory.mktemp("ddl")
    specs = {"every": harness.HERE / "specs/every_attribute.yaml"}
    specs |= {name: path for name, path in SPECS.items() if hbplan("ddl", path, check=False).returncode == 0}
    script, classes = "", []
    for name, path in specs.items():
        script += hbplan("ddl", renamed(path, f"ddl:shell_{name}", folder)).stdout
        spec = renamed(path, f"ddl:file_{name}", folder)
        hbplan("splits", spec, "-o", folder / f"{name}.txt")
        script += hbplan("ddl", spec, "--splits-file", f"{name}.txt").stdout
        code = hbplan("ddl", renamed(path, f"ddl_java:{name}", folder), "--lang", "java").stdout
        classes.append(re.search(r"class (\w+)", code)[1])
        (folder / f"{name}.java").write_text(code)
    harness.compile_java(folder.glob("*.java"), folder)
    hbase.java("RunCreators", *classes, classpath=[folder])
    asked = [(name, way) for name in specs for way in ("ddl:shell_", "ddl:file_", "ddl_java:")]
    describe = "".join(f"describe 'ddl:shell_{name}'\n" for name in specs)
    answers, printed = ask(shell, folder, [case("", way + name) for name, way in asked], script, describe)
    return specs, dict(zip(asked, map(only, answers), strict=True)), printed


def test_each_way_makes_the_planned_table(created, hbplan):
    specs, facts, _ = created
    assert len(specs) > 3
    for name, path in specs.items():
        made = facts[name, "ddl:shell_"]
        assert made == facts[name, "ddl:file_"] == facts[name, "ddl_java:"]
        planned = hbplan("splits", path).stdout.replace(r"\x20", " ").splitlines()
        assert splits(made) == sorted(planned)
    assert splits(facts["every", "ddl:shell_"]) == sorted(ODD_KEYS)


def test_record_the_attributes_and_describe(created, recorded):
    """scripts/test holds both against the spec."""
    _, facts, printed = created
    start = printed.index("Table ddl:shell_every is")
    describe = printed[start : printed.index("row(s)", start)] + "row(s)\n"
    made = [f"NAME {fact}" for fact in facts["every", "ddl:shell_"]]
    recorded(
        "every_attribute.tsv", harness.tsv([[escape(describe.replace("ddl:shell_every", "NAME")), *made]])
    )


def test_java_holds_10000_boundaries_and_suits_1x(hbplan, tmp_path):
    many = "table: many\nfamilies: [d]\nsplits: {algorithm: UniformSplit, regions: 10001}\n"
    old = 'table: old\nhbase: "1.4"\nfamilies: {d: {ttl: 1d, compression: gz, configuration: {a: b}}}\n'
    old += "options: {durability: skip_wal, region_memstore_replication: false, configuration: {a: b}}\n"
    old += "splits: none\n"
    for name, spec in {"Many": many, "Old": old}.items():
        (tmp_path / f"{name}.java").write_text(hbplan("ddl", "-", "--lang", "java", stdin=spec).stdout)
    harness.compile_java(tmp_path.glob("*.java"), tmp_path)
    keys = harness.java("RunCreators", "CreateManyTable?", classpath=[tmp_path]).splitlines()
    assert keys == [escape((2**64 // 10001 * i).to_bytes(8, "big")) for i in range(1, 10001)]


def test_each_region_gets_the_predicted_rows(shell, hbplan, tmp_path):
    records = [(f"{'user用户'[: i % 7]}{i * i % 1009}", i) for i in range(3000)]
    (tmp_path / "sample.csv").write_text("user,n\n" + "".join(f"{user},{n}\n" for user, n in records))
    keys = [f"{hashlib.md5(user.encode()).hexdigest()[:1]}_{user}_{n:04}" for user, n in records]
    (tmp_path / "keys.txt").write_text("\n".join(keys))
    spec = tmp_path / "rows.yaml"
    spec.write_text(
        "table: rows\nfields: {user: string, n: int}\nfamilies: [d]\n"
        "splits: {regions: 7}\nworkload: {sample: sample.csv}\n"
        "row_key:\n  separator: _\n"
        "  parts: [{hash: [user], algorithm: md5, length: 1}, user, {field: n, pad: 4}]\n"
    )
    script = hbplan("ddl", spec).stdout + f"eval(File.read('{harness.HERE / 'count_rows.rb'}'), binding); nil"
    counted = re.findall(r"(?m)^region\t(.*)\t(\d+)$", shell(script, cwd=tmp_path).stdout)
    report = json.loads(hbplan("simulate", spec, "--no-storage", "--format", "json", check=False).stdout)
    assert len(counted) == 7
    assert counted == [(region["start_key"], str(region["writes"])) for region in report["regions"]]


def test_diff_turns_the_old_table_into_the_new(shell, hbplan, tmp_path):
    every = EVERY[: EVERY.index("splits:")]
    plain = 'table: NAME\nfamilies: {"it\'s \\"#{1}\\" 列": {}, m: {is_mob: true}}\n'
    pairs = [
        (plain, every),
        (every, plain),
        ("table: NAME\nfamilies: {a: {versions: 5, min_versions: 3, ttl: 1d}}\n",
         "table: NAME\nfamilies: {a: {versions: 2, min_versions: 1, ttl: 1h}}\n"),
        ("table: NAME\nfamilies: [a]\n", "table: NAME\nfamilies: {b: {compression: gz}}\n"),
    ]  # fmt: skip
    script, cases = "", []
    for i, (old, new) in enumerate(pairs):
        for name, text in {"old": old, "new": new}.items():
            (tmp_path / f"{name}.yaml").write_text(text.replace("NAME", f"altered{i}") + "splits: none\n")
        script += hbplan("ddl", tmp_path / "old.yaml").stdout
        changes = hbplan("diff", tmp_path / "old.yaml", tmp_path / "new.yaml", check=False).stdout
        script += changes.removesuffix("exit\n")
        fresh = hbplan("ddl", "-", stdin=new.replace("NAME", f"fresh{i}") + "splits: none\n").stdout
        cases += [case("", f"altered{i}"), case(fresh, f"fresh{i}")]
    answers, _ = ask(shell, tmp_path, cases, script)
    for altered, fresh in zip(answers[::2], answers[1::2], strict=True):
        assert only(altered) == only(fresh)


def statements_of(path, folder):
    """What the shell would be given, found without hbplan; None for a file that it cannot run."""
    text = path.read_text()
    if path.suffix == ".sh":
        (folder / "bin").mkdir(exist_ok=True)
        for name in ("hbase", "docker"):
            (folder / "bin" / name).write_text(f"#!/bin/sh\ncat >>'{folder}/{path.name}.sent'\n")
            (folder / "bin" / name).chmod(0o755)
        environment = {"HBASE_HOME": str(folder), "PATH": f"{folder}/bin:{os.environ['PATH']}"}
        harness.run(["bash", path, "first_argument"], env=environment)
        return (folder / f"{path.name}.sent").read_text()
    if path.suffix == ".hbase":
        return re.sub(r"(?m)^(exit|list)$", "", text)
    lines = re.findall(r"(?m)^hbase\S*?[>*] ?(.*\n)", text) or re.findall(
        r"(?s)```(?:shell)?\n *>?( *create '.*?)```", text
    )
    return "".join(lines) if "create" in "".join(lines) else None


def test_public_scripts_import_to_the_tables_that_they_make(shell, hbplan, public_data, tmp_path):
    folder = public_data("../cases/ddl")
    originals, copies = [], []
    for path in sorted(folder.glob("[0-9]*")):
        if not (statements := statements_of(path, tmp_path)):
            continue
        names = set(re.findall(r"create ?['\"‘’]([\w:.-]+)", statements))
        statements = statements.replace("SPLITS_FILE => '", f"SPLITS_FILE => '{folder}/")
        originals.append(case(statements, "|".join(map(re.escape, names))))
        text = hbplan("import", path, "--fail-on", "never").stdout.replace("$1", "first_argument")
        specs = re.sub(r"(?m)^(table: .*?)(\W?)$", r"\1_again\2", text).split("---\n")
        whole = [spec for spec in specs if not spec.startswith("# Incomplete")]
        copies.append(
            case(
                "".join(hbplan("ddl", "-", stdin=spec).stdout for spec in whole),
                f"({originals[-1]['tables']})_again",
            )
        )
    answers, _ = ask(shell, tmp_path, originals + copies)
    made, remade = answers[: len(originals)], answers[len(originals) :]
    assert len(made) == 13
    assert [answer["errors"] for answer in remade] == [[]] * 13
    for original, copy in zip(made, remade, strict=True):
        assert original["tables"]
        assert copy["tables"] == {f"{name}_again": facts for name, facts in original["tables"].items()}
