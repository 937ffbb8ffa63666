"""The servers of older releases start, and their own shells reach them."""


def test_the_shell_of_an_old_release_reaches_its_server(old_hbase):
    done = old_hbase.shell("version\ncreate 'old', 'f'\nput 'old', 'r', 'f:q', 'stored'\nscan 'old'")
    assert old_hbase.version in done.stdout
    assert "value=stored" in done.stdout
