"""`lint` refuses a command exactly when the real shell does not have it."""

import json
import re

ABSENT = ["create_if_missing", "table", "create_table", "show", "use", "echo", "list_tables", "descibe"]
ASK = "puts 'NAMES ' + (self.methods + self.private_methods).join(' ')"


def check_names(hbplan, folder, printed, version):
    present = {name for name in re.search(r"^NAMES (.*)", printed, re.M)[1].split() if name[0].isalpha()}
    assert {"create", "puts"} <= present and not present & set(ABSENT)
    for i, name in enumerate(names := [*sorted(present), *ABSENT]):
        (folder / f"{i}.hbase").write_text(f"{name} 'x'\n")
    report = json.loads(
        hbplan("lint", ".", "--format=json", "--hbase", version, cwd=folder, check=False).stdout
    )
    files = {finding["file"] for finding in report["findings"] if finding["rule"] == "undefined-name"}
    assert {names[int(file.split(".")[0])] for file in files} == set(ABSENT)


def test_the_names_of_the_shell(hbplan, shell, tmp_path):
    check_names(hbplan, tmp_path, shell(ASK).stdout, "2.6")


def test_the_names_of_an_old_shell(hbplan, old_hbase, tmp_path):
    check_names(hbplan, tmp_path, old_hbase.shell(ASK).stdout, old_hbase.version.rsplit(".", 1)[0])


def test_the_help_for_create_if_missing_works(hbplan, shell):
    report = hbplan(
        "lint", "-", "--format=json", stdin="create 'a', 'f'\ncreate_if_missing 'b', 'f'\n", check=False
    )
    advice = re.search(r"write `(create .*?)`", report.stdout)[1].replace("'t'", "'if_missing'")
    assert shell(f"{advice}\n{advice}").stdout.count("Created table if_missing") == 1
