"""Gives many scripts to one run of the real shell, through shell_cases.rb."""

import json

import harness


def case(script, tables):
    return {"script": script, "tables": tables}


def ask(shell, folder, cases, before="", after="", driver="shell_cases.rb"):
    """An answer for each case, and what the shell printed. `before` and `after` go through its own reader."""
    (folder / "cases.json").write_text(json.dumps(cases))
    code = " + ".join(f"File.read('{harness.HERE / name}')" for name in ("in_parallel.rb", driver))
    printed = shell(f"{before}\neval({code}, binding); nil\n{after}", cwd=folder).stdout
    return json.loads((folder / "answers.json").read_text()), printed


def escape(text):
    """As Bytes.toStringBinary, so that a script fits one field of a recording."""
    data = text.encode() if isinstance(text, str) else text
    return "".join(chr(b) if 32 <= b < 127 and b != 92 else f"\\x{b:02X}" for b in data)


def facts(answer):
    return [f"{table} {fact}" for table, all_facts in sorted(answer["tables"].items()) for fact in all_facts]
