"""The benchmarks' samples and specs, made once and kept in build/bench-data."""

import subprocess
from pathlib import Path

from timing import BUILD, Command

DATA = BUILD / "bench-data"


def events(records: int, form: str = "csv") -> Path:
    """`form` is one of make_events', or csv.gz or csv.zst."""
    path = DATA / f"events-{records}.{form}"
    if not path.exists():
        packer = {"csv.gz": "gzip", "csv.zst": "zstd"}.get(form)
        command: Command = (
            [packer, "-c", events(records)] if packer else [BUILD / "make_events", str(records), form]
        )
        draft = DATA / "draft"
        with draft.open("wb") as output:
            subprocess.run(command, stdout=output, check=True)
        draft.rename(path)
    return path


def spec(algorithm: str | None, regions: int = 64) -> Path:
    """The key is a hash of the user if there is an algorithm, then the user and the reversed time."""
    prefix = f"{{hash: [user_id], algorithm: {algorithm}}}, " if algorithm else ""
    path = DATA / f"{algorithm}-{regions}.yaml"
    path.write_text(f"""table: events
fields: {{user_id: string, item_id: string, category: string, action: string, ts: time}}
row_key: {{separator: _, parts: [{prefix}user_id, {{field: ts, descending: true}}]}}
families: {{d: {{compression: SNAPPY}}}}
splits: {{regions: {regions}}}
workload: {{time: ts}}
""")
    return path
