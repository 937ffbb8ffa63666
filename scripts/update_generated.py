#!/usr/bin/env python3
"""Writes docs/rules.md and the JSON Schemas from the built program; with --check, only compares them.

The keys of each section come from the loader itself, which lists them for the key `?`.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Schema = dict[str, object]


def run(program: str, arguments: list[str], spec: str = "", config: str = "") -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "t.yaml").write_text(spec)
        Path(folder, ".hbplan.yaml").write_text(config)
        done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


class Loader:
    def __init__(self, program: str, file: str) -> None:
        self.program, self.file = program, file

    def section(self, *probes: str, **nested: Schema) -> Schema:
        """The keys that the loader takes where the probes have a `?`. A short form is left to `lint`."""
        keys: dict[str, Schema] = {}
        for probe in probes:
            text = probe.replace("?", "'?': 0")
            said = run(self.program, ["lint", "t.yaml"], **{self.file: text})
            listed = re.search(r"the keys here are (\w+(?:,\s+\w+)*)", said)
            if not listed:
                sys.exit(f"the loader lists no keys for {probe}:\n{said}")
            keys |= {key: nested.get(key, {}) for key in re.findall(r"\w+", listed[1])}
        upper_case = {f"^({'|'.join(keys).upper()})$": True}
        return {"properties": keys, "patternProperties": upper_case, "additionalProperties": False}


def each(value: Schema) -> Schema:
    return {"additionalProperties": value}


def spec_schema(program: str) -> Schema:
    section = Loader(program, "spec").section
    kinds = ["field: a", "hash: a", "salt: a", "literal: a"]
    parts: Schema = {"items": section(*[f"row_key: [{{{kind}, ?}}]" for kind in kinds])}
    generate = "workload: {generate: {%s}}"
    distributions = [
        generate % f"fields: {{a: {{distribution: {kind}, ?}}}}" for kind in ("zipfian", "hotspot")
    ]
    return section(
        "?",
        fields=each(section("fields: {a: {?}}")),
        row_key=section("row_key: {?}", parts=parts) | parts,
        families=each(section("families: {d: {?}}")),
        options=section("options: {?}"),
        splits=section("splits: {?}"),
        queries=each(section("queries: {q: {?}}")),
        cluster=section("cluster: {?}"),
        workload=section(
            "workload: {?}",
            timestamp=section("workload: {timestamp: {?}}"),
            backfill=section("workload: {backfill: {?}}"),
            generate=section(
                generate % "?", burst=section(generate % "burst: {?}"), fields=each(section(*distributions))
            ),
        ),
    ) | {"required": ["table", "families"]}


def config_schema(program: str) -> Schema:
    section = Loader(program, "config").section
    rules = re.findall(r"^  (\S+) +(?:off|note|warning|error) +(.*)", run(program, ["rules"]), re.MULTILINE)
    setting = {
        "anyOf": [{"enum": ["off", "on", "note", "warning", "error", False, True]}, {"type": "object"}]
    }
    return section(
        "?",
        cluster=section("cluster: {?}"),
        house_rules={"items": section("house_rules: [{?}]") | {"required": ["id"]}},
        rules={
            "properties": {rule: {"description": summary} for rule, summary in rules},
            "patternProperties": {"": setting},
        },
    )


def as_json(title: str, schema: Schema) -> str:
    head: Schema = {"$schema": "http://json-schema.org/draft-07/schema#", "title": title}
    return json.dumps(head | schema, indent=2) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--program", default=str(ROOT / "build" / "hbplan"))
    arguments = parser.parse_args()
    files = {
        "docs/rules.md": run(arguments.program, ["rules", "--format", "markdown"]),
        "schemas/spec.schema.json": as_json("hbplan table spec", spec_schema(arguments.program)),
        "schemas/config.schema.json": as_json("hbplan configuration", config_schema(arguments.program)),
    }
    for name, text in files.items():
        if not arguments.check:
            (ROOT / name).write_text(text)
        elif (ROOT / name).read_text() != text:
            sys.exit(f"{name} is out of date: build, and run scripts/update_generated.py")


if __name__ == "__main__":
    main()
