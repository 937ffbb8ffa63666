"""The fixtures that every check may use."""

import difflib
import os
from pathlib import Path

import harness
import pytest


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="rewrite recorded/ with HBase's answers")


@pytest.fixture(scope="session")
def hbase():
    """A harness.HBase with no tables at the start of the run. Checks choose table names of their own."""
    if folder := os.environ.get("HBPLAN_HBASE"):
        server = harness.HBase(folder)
        server.java("DropAll")
        yield server
    else:
        with harness.serve() as server:
            yield server


@pytest.fixture(scope="session", params=harness.OLD_SERVER_VERSIONS)
def old_hbase(request):
    """A harness.OldHBase. A check that takes it runs once for each old version."""
    with harness.serve(request.param) as server:
        yield server


@pytest.fixture(scope="session")
def shell(hbase, tmp_path_factory):
    """shell(script, check=True, cwd=None) runs text in the real shell, which stops at the first error."""
    command = hbase.shell_command()
    if not command:
        pytest.skip("no HBase shell: set HBASE_SHELL_RUBY to the lib/ruby folder of an HBase 2.6")

    def run(script, check=True, cwd=None):
        path = tmp_path_factory.mktemp("shell") / "script.rb"
        path.write_text(f"{script}\nexit\n")
        return harness.run([*command, "-n", path], check=check, cwd=cwd or path.parent)

    return run


@pytest.fixture(scope="session")
def hbplan():
    """hbplan(*arguments, stdin="", check=True, cwd=None) runs the command and gives its CompletedProcess."""
    return lambda *arguments, **options: harness.run([harness.BUILD / "hbplan", *arguments], **options)


@pytest.fixture(scope="session")
def recorded(request):
    """recorded(name, text) fails unless recorded/name holds the text; with --record it writes it."""

    def compare(name, text):
        path = harness.HERE / "recorded" / name
        if request.config.getoption("--record"):
            path.write_text(text)
        old = path.read_text() if path.exists() else ""
        if old != text:
            changes = list(difflib.unified_diff(old.splitlines(), text.splitlines(), lineterm="", n=0))
            pytest.fail("\n".join([f"{name} is stale; --record rewrites it", *changes[2:40]]), pytrace=False)

    return compare


@pytest.fixture(scope="session")
def public_data():
    """public_data(name) is the path of a public data set in $HBPLAN_DATA. Without it the check is skipped."""

    def find(name):
        path = Path(os.environ.get("HBPLAN_DATA", harness.ROOT.parent / "shared/data")) / name
        if not path.exists():
            pytest.skip(f"{name} is not in $HBPLAN_DATA")
        return path

    return find
