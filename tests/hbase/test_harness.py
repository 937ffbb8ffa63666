"""The server and the shell are the ones that the docs name."""

import harness


def test_the_jars_are_the_version_that_the_docs_name():
    version = harness.java("org.apache.hadoop.hbase.util.VersionInfo").split()[1]
    assert f"HBase {version}" in (harness.ROOT / "docs/testing.md").read_text()


def test_the_shell_reaches_the_server_and_stops_at_an_error(shell):
    script = "create 'harness', 'f'\nput 'harness', 'r', 'f:q', 'stored'\nscan 'harness'\n"
    done = shell(script + "scan 'absent'\nputs 'went' + ' on'", check=False)
    assert "value=stored" in done.stdout, done.stderr
    assert done.returncode != 0
    assert "went on" not in done.stdout
