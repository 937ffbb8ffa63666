"""Generates clients for many designs, and calls them in both languages.

A record is a dict of ints, strings and, for times, microseconds.
"""

import csv
import importlib.util
import json
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import harness

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def as_datetime(microseconds):
    return EPOCH + timedelta(microseconds=microseconds)


def as_microseconds(value):
    return (value - EPOCH) // timedelta(microseconds=1) if isinstance(value, datetime) else value


class Design:
    def __init__(self, hbplan, folder, name, fields, parts, separator="", queries=None, hbase="2.6"):
        self.name, self.fields, self.parts, self.queries = name, fields, parts, queries or {}
        self.key = {"separator": separator, "parts": parts}
        self.spec = folder / f"{name}.yaml"
        spec = {"table": name, "hbase": hbase, "fields": fields, "row_key": self.key, "families": {"d": {}}}
        self.spec.write_text(json.dumps(spec | {"queries": self.queries}, ensure_ascii=False))
        for language, suffix in (("java", ".java"), ("python", ".py")):
            hbplan("codegen", self.spec, "--lang", language, "-o", self.spec.with_suffix(suffix))
        found = importlib.util.spec_from_file_location(name, self.spec.with_suffix(".py"))
        self.python = importlib.util.module_from_spec(found)
        found.loader.exec_module(self.python)

    def __repr__(self):
        return f"{self.name} {json.dumps(self.key)}"

    def key_fields(self):
        """Those that the key reads, in the order of Java's parameters."""
        parts = [{"field": part} if isinstance(part, str) else part for part in self.parts]
        read = [name for p in parts for name in (p.get("field"), *p.get("hash", []), *p.get("salt", []))]
        return [name for name in self.fields if name in read]

    def typed(self, field, value):
        return as_datetime(value) if self.fields[field]["type"] == "time" else value

    def spelt(self, field, value):
        """As a sample holds it."""
        if self.fields[field]["type"] != "time":
            return str(value)
        time = as_datetime(value)
        return {
            "epoch_us": str(value),
            "epoch_ms": str(value // 1000),
            "epoch_s": str(value // 1_000_000),
            "iso8601": time.isoformat().replace("+00:00", "Z"),
            "yyyy-MM-dd": time.date().isoformat(),
        }[self.fields[field]["format"]]

    def write_sample(self, records):
        path = self.spec.with_suffix(".csv")
        with path.open("w", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL)
            writer.writerow(self.fields)
            writer.writerows([self.spelt(name, record[name]) for name in self.fields] for record in records)
        return path


def check_and_compile(folder):
    """The code must satisfy each language's usual checkers."""
    tool = [sys.executable, "-m"]
    rules = ["--isolated", "--no-cache", "--target-version=py310", "--select=E4,E7,E9,F,W,I,B,UP"]
    harness.run([*tool, "ruff", "check", *rules, folder])
    harness.run([*tool, "mypy", "--strict", "--python-version=3.10", "--cache-dir=/dev/null", folder])
    options = ["--release", "8", "-Xlint:all,-path,-options,-classfile", "-Werror", "-encoding", "US-ASCII"]
    harness.compile_java([*options, *folder.glob("*.java")], folder)


def compile_for_java_8(folder, version):
    """With Java 8's own compiler, against that release of the client. Adds the driver."""
    javac = Path(harness.java_8()[0]).with_name("javac")
    options = ["-proc:none", "-Xlint:all,-path,-classfile", "-Werror", "-d", folder]
    harness.run([javac, *options, "-cp", harness.jars(f"client-{version}"), *folder.glob("*.java")])
    harness.compile_java(["--release", "8", harness.HERE / "java/Clients.java"], folder)


def call_java(folder, calls, hbase=None, *table, version=None):
    """The result of each (class, method, *arguments). With a version, on Java 8 and that client."""
    if version:
        path = [folder, *([hbase.folder] if hbase else []), harness.jars(f"client-{version}")]
        command = [*harness.java_8(), "-cp", os.pathsep.join(map(str, path)), "Clients", *table]
        output = harness.run(command, harness.tsv(calls)).stdout
    else:
        output = (hbase or harness).java("Clients", *table, stdin=harness.tsv(calls), classpath=[folder])
    results = output.split("\n")[:-1]
    assert len(results) == len(calls)
    return results
