"""Generated gets and scans, run on HBase from Java and through happybase, against a plain filter."""

import contextlib
import inspect
import random
from dataclasses import dataclass
from itertools import islice
from types import SimpleNamespace

import happybase
import harness
import pytest
from clients import Design, call_java, check_and_compile, compile_for_java_8

TABLE = "client_scans"
SPLITS = ("1", "a_", "b")
NOON = 1_700_049_600 * 10**6
FIELDS = {
    "user": {"type": "string"},
    "n": {"type": "int", "min": -50},
    "id": {"type": "int"},
    "ts": {"type": "time", "format": "epoch_ms"},
    "us": {"type": "time", "format": "epoch_us"},
    "day": {"type": "time", "format": "yyyy-MM-dd"},
    "price": {"type": "float"},
}
QUERIES = {
    "one": {"equals": ["user", "id", "ts"]},
    "latest": {"equals": ["user"], "order": {"ts": "desc"}, "limit": 3},
    "history": {"equals": ["user"], "range": "ts", "order": {"ts": "asc"}},
    "recent": {"range": "ts", "order": {"ts": "desc"}},
    "users": {"range": "user", "order": {"user": "desc"}},
    "signed": {"equals": ["user"], "range": "n", "order": {"n": "asc"}},
    "ids": {"range": "id"},
    "numbered": {"equals": ["n"], "range": "us"},
    "days": {"range": "day"},
    "prices": {"equals": ["day"], "range": "price"},
}
NEWEST = {"field": "ts", "descending": True}
HOUR = {"field": "ts", "truncate": "1h"}
ID = {"field": "id", "pad": 3}
KEYS = [
    ("_", [{"hash": ["user"], "algorithm": "md5"}, "user", NEWEST, "id"]),
    ("_", ["user", "ts", "id"]),
    ("\\x00", ["user", NEWEST | {"encoding": "int64"}, {"field": "id", "encoding": "int32"}]),
    ("", ["user", "ts", ID]),
    ("", ["user", "id", "ts"]),
    ("", ["n", {"field": "us", "unit": "us", "descending": True, "encoding": "int64"}, ID]),
    ("|", ["n", "us", "id"]),
    ("", [{"salt": ["id"], "buckets": 4, "encoding": "byte"}, {"field": "ts", "encoding": "int64"}, ID]),
    ("_", [{"salt": ["id"], "buckets": 3, "algorithm": "java", "sign": "abs"}, NEWEST, "id"]),
    ("_", [{"salt": ["ts"], "buckets": 3, "algorithm": "java", "sign": "remainder"}, "user", "ts", "id"]),
    ("#", [{"salt": [], "buckets": 3, "algorithm": "random"}, "user", "ts", "id"]),
    ("", [{"hash": ["user"], "length": 1, "encoding": "upper_hex"}, ID]),
    ("_", [{"literal": "\\xFF"}, HOUR, "user", NEWEST, "id"]),
    ("_", [{"salt": ["user"], "buckets": 2}, {"field": "ts", "format": "ddMMyyyy"}, "user", "id"]),
    ("", [{"field": "ts", "format": "yyyyMMdd"}, {"field": "ts", "unit": "s"}, ID]),
    ("_", [{"field": "day", "format": "yyyy-MM-dd"}, "price", "id"]),
    ("\\x00", ["user", {"field": "n", "encoding": "ordered_int64"}, "id"]),
    ("\\x00", ["user", {"field": "n", "encoding": "int64", "descending": True}, "id"]),
    ("\\xFF", [{"field": "user", "reverse": True}, {"field": "n", "pad": 3}, "id"]),
    ("", [{"hash": ["user"], "length": 1, "encoding": "raw"}, ID]),
    ("", [{"field": "id", "encoding": "int32"}]),
]


def make_record(rng, number):
    return {
        "user": rng.choice(["", "a", "a1", "a_", "a_b", "a~", "ab", "b", "中", "中文", "😀"]),
        "n": rng.choice([-50, -10, -1, 0, 1, 5, 12, 255]),
        "id": number,
        "ts": NOON + rng.randrange(-30, 30) * 1_800_500_000,
        "us": NOON + rng.randrange(5000),
        "day": NOON + (rng.randrange(4) * 24 - 12) * 3600 * 10**6,
        "price": rng.choice(["-2", "0.5", "9", "10.25", "1e3"]),
    }


def comparable(field, value):
    return value.encode() if field == "user" else float(value) if field == "price" else value


@dataclass
class Question:
    design: Design
    name: str
    given: list  # (field, value) for each parameter.
    rows: dict  # The design's records by key.

    @property
    def query(self):
        return QUERIES[self.name]

    def keywords(self):
        names = inspect.signature(getattr(self.design.python, self.name)).parameters
        return {name: self.design.typed(*given) for name, given in zip(names, self.given, strict=True)}

    def cell_fields(self):
        """The fields that the filter wants from the row's cells; None if there is no filter."""
        keeps = getattr(self.design.python, f"{self.name}_keeps", None)
        return keeps and [name[4:] for name in inspect.signature(keeps).parameters if name.startswith("row_")]

    def matches(self, record):
        equals = self.given[: len(self.query.get("equals", []))]
        if any(record[field] != value for field, value in equals):
            return False
        field = self.query.get("range")
        bounds = [comparable(*bound) for bound in self.given[len(equals) :]]
        return not field or bounds[0] <= comparable(field, record[field]) < bounds[1]

    def check(self, reads):
        """`reads` holds the keys that each get or scan gave and the filter kept."""
        found = [key for read in reads for key in read]
        wanted = [key for key, record in self.rows.items() if self.matches(record)]
        about = (self.design, self.name, self.given)
        assert len(set(found)) == len(found) and set(found) <= set(wanted), about
        if "limit" not in self.query:
            assert len(found) == len(wanted), about
        for field, direction in self.query.get("order", {}).items():

            def values(keys, field=field):
                return [comparable(field, self.rows[key][field]) for key in keys]

            def in_order(keys, descending=direction == "desc"):
                return sorted(values(keys), reverse=descending)

            limit = self.query.get("limit")
            assert in_order(found)[:limit] == in_order(wanted)[:limit], about
            note = " ".join(getattr(self.design.python, self.name).__doc__.split())
            if "Sort the rows" not in note:
                assert all(values(read) == in_order(read) for read in reads), about
                assert "Merge the results" in note or len(reads) <= 1, about
        return len(found)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scans")


def create_table(hbase, name):
    hbase.java("Tables", stdin=harness.tsv([("table", name), ("family", "d"), ("create", *SPLITS)]))


def make_questions(hbplan, folder, release="2.6"):
    """Also the puts. Each design's rows are a column of the one table, and hold their own keys in hex."""
    rng = random.Random(1)
    records = [make_record(rng, number) for number in range(150)]
    made, puts = [], []
    for i, (separator, parts) in enumerate(KEYS):
        design = Design(hbplan, folder, f"Key{i}", FIELDS, parts, separator, QUERIES, release)
        rows = {design.python.row_key(**{f: design.typed(f, v) for f, v in r.items()}): r for r in records}
        puts += [(design.name, "-put", key.hex()) for key in rows]
        for name, query in QUERIES.items():
            for attempt in range(4):
                record = rng.choice(records)
                given = [(field, record[field]) for field in query.get("equals", [])]
                if field := query.get("range"):
                    bounds = [make_record(rng, rng.randrange(150))[field] for _ in range(2)]
                    if attempt > 0:
                        bounds.sort(key=lambda value, field=field: comparable(field, value))
                    if attempt == 1 and field in ("id", "n"):
                        bounds = [-(2**63), 2**63 - 1]
                    if attempt == 1 and field == "day":
                        bounds = [bound + 10**6 for bound in bounds]
                    given += [(field, bound) for bound in bounds]
                made.append(Question(design, name, given, rows))
    return made, puts


@pytest.fixture(scope="module")
def questions(hbplan, hbase, folder):
    made, puts = make_questions(hbplan, folder)
    check_and_compile(folder)
    create_table(hbase, TABLE)
    call_java(folder, puts, hbase, TABLE)
    return made


def keys_in(line):
    return [[bytes.fromhex(key) for key in read.split()] for read in line.split(";")[:-1]]


class Gateway:
    """Stands in for happybase's Thrift connection. It notes requests, and answers those already run."""

    compat = "0.98"

    def __init__(self):
        self.client, self.answers, self.column = self, {}, None

    def ask(self, *request):
        keys = self.answers.setdefault((self.column, *request), [])
        return [SimpleNamespace(row=key, columns={}) for key in keys]

    def getRowsWithColumns(self, table, rows, columns, attributes):
        return self.ask("-get", rows[0].hex())

    def scannerOpenWithScan(self, table, scan, attributes):
        return iter(self.ask("-scan", scan.startRow.hex(), (scan.stopRow or b"").hex(), bool(scan.reversed)))

    def scannerGetList(self, scanner, count):
        return list(islice(scanner, count))

    def scannerClose(self, scanner):
        pass

    def read(self, question):
        self.column = question.design.name
        table = happybase.Table(TABLE, self)
        plan = getattr(question.design.python, question.name)(**question.keywords())
        return [
            [key for key, _ in (table.rows([read]) if isinstance(read, bytes) else table.scan(**read))]
            for read in (plan if isinstance(plan, list) else [plan])
        ]


def test_python_reads_through_happybase(hbase, folder, questions):
    gateway = Gateway()
    for question in questions:
        gateway.read(question)
    lines = call_java(folder, list(gateway.answers), hbase, TABLE)
    gateway.answers = {
        request: keys_in(line)[0] for request, line in zip(gateway.answers, lines, strict=True)
    }
    total = 0
    for question in questions:
        module, keywords, reads = question.design.python, question.keywords(), gateway.read(question)
        if (fields := question.cell_fields()) is not None:
            keeps = getattr(module, f"{question.name}_keeps")
            for read in reads:
                cells = {
                    key: {f"row_{f}": question.design.typed(f, question.rows[key][f]) for f in fields}
                    for key in read
                }
                read[:] = [key for key in read if keeps(key, **cells[key], **keywords)]
        total += question.check(reads)
    assert total > 10_000


def check_java_reads(hbase, folder, questions, table=TABLE, version=None):
    calls = [(q.design.name, q.name, *(value for _, value in q.given)) for q in questions]
    results = [keys_in(line) for line in call_java(folder, calls, hbase, table, version=version)]
    filters = [
        (q.design.name, f"{q.name}Keeps", key.hex(), *(q.rows[key][field] for field in fields), *call[2:])
        for q, call, reads in zip(questions, calls, results, strict=True)
        if (fields := q.cell_fields()) is not None
        for read in reads
        for key in read
    ]
    verdicts = iter(call_java(folder, filters, version=version))
    total = 0
    for question, reads in zip(questions, results, strict=True):
        if question.cell_fields() is not None:
            reads = [[key for key in read if next(verdicts) == "true"] for read in reads]
        total += question.check(reads)
    assert total > 10_000


def test_java_reads(hbase, folder, questions):
    check_java_reads(hbase, folder, questions)


@pytest.mark.parametrize("version", harness.CLIENT_VERSIONS)
def test_java_reads_with_the_client_that_the_spec_names(hbplan, hbase, tmp_path, version):
    """The clients of 1.x read from a server of 1.7, and the others from the usual one."""
    made, puts = make_questions(hbplan, tmp_path, ".".join(version.split(".")[:2]))
    compile_for_java_8(tmp_path, version)
    table = f"{TABLE}_{version}"
    with harness.serve("1.7.2") if version.startswith("1.") else contextlib.nullcontext(hbase) as server:
        if server is hbase:
            create_table(hbase, table)
        else:
            creator = harness.HERE / "java/old/CreateScanTable.java"
            harness.compile_java(["--release", "8", creator], tmp_path, server.profile)
            server.java("CreateScanTable", table, *SPLITS, classpath=[tmp_path])
        call_java(tmp_path, puts, server, table, version=version)
        check_java_reads(server, tmp_path, made, table, version)
