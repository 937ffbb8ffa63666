"""hbplan, generated Java and generated Python must build the same keys, and read them back."""

import csv
import functools
import itertools
import random
import re
import shutil

import harness
import pytest
from clients import Design, as_microseconds, call_java, check_and_compile, compile_for_java_8

FIELDS = {
    "s": {"type": "string"},
    "n": {"type": "int", "min": -(2**63)},
    "i": {"type": "int", "min": -(2**31)},
    "f": {"type": "float"},
    "ms": {"type": "time", "format": "epoch_ms"},
    "sec": {"type": "time", "format": "epoch_s"},
    "us": {"type": "time", "format": "epoch_us"},
    "iso": {"type": "time", "format": "iso8601"},
    "day": {"type": "time", "format": "yyyy-MM-dd"},
}
BINARY = ("int64", "ordered_int64")
NUMBERS = [
    *({"field": "n", "encoding": e, "descending": d} for e in ("text", *BINARY) for d in (False, True)),
    {"field": "n", "pad": 20},
    {"field": "n", "pad": 25, "reverse": True},
    {"field": "n", "encoding": "int64", "reverse": True},
    {"field": "i", "encoding": "int32"},
    {"field": "i", "descending": True, "from": 5_000_000_000, "pad": 11},
    {"field": "i", "descending": True, "from": 2**63 - 1, "pad": 0},
]
NUMBERS[1]["pad"] = 0  # The extremes have more than its 13 digits.
TIMES = [
    *("ms", "sec", "us", "iso", "day"),
    *({"field": f, "unit": u} for f in ("ms", "us") for u in ("s", "us")),
    *({"field": "ms", "encoding": e, "descending": d} for e in BINARY for d in (False, True)),
    {"field": "us", "unit": "us", "truncate": "7s", "encoding": "int64"},
    {"field": "ms", "truncate": "1h", "unit": "s", "reverse": True},
    {"field": "iso", "truncate": "1d", "descending": True, "pad": 16},
    {"field": "sec", "format": "yyyyMMddHH", "descending": True, "from": 9999999999},
    {"field": "day", "format": "yyyyMMdd", "encoding": "int32"},
    {"field": "us", "format": "yyyy-MM-dd'T'HH:mm:ss.SSSSSSX"},
    {"field": "iso", "format": "d MMM yy h:m:s a Z'年{%\"#'S"},
    {"field": "iso", "format": "M/H hh SS", "truncate": "15m", "pad": 14, "reverse": True},
]
HASHES = [
    {"hash": inputs, "algorithm": algorithm, "encoding": encoding, "length": length}
    for algorithm, size in (("murmur3", 4), ("xxhash64", 8), ("md5", 16))
    for inputs, encoding, length in (
        (["s"], "hex", 2 * size),
        (["n", "s", "us"], "upper_hex", 3),
        (["f", "day"], "raw", size),
    )
]
SALTS = [
    {"salt": ["s"], "buckets": 16},
    {"salt": ["s", "n"], "buckets": 1000, "encoding": "hex"},
    {"salt": ["ms"], "buckets": 256, "encoding": "byte"},
    {"salt": ["s", "i"], "buckets": 7, "algorithm": "phoenix"},
    *(
        {"salt": inputs, "buckets": buckets, "algorithm": "java", "sign": sign, **more}
        for sign in ("remainder", "abs", "mask", "floor_mod", "unsigned")
        for inputs, buckets, more in (
            (["s"], 12, {}),
            (["s", "n"], 100, {"encoding": "hex", "pad": 0}),
            (["s"], 200, {"encoding": "byte"}),
        )
    ),
]
TEXTS = [
    "s",
    {"field": "s", "pad": 400},
    {"field": "s", "reverse": True},
    "f",
    {"literal": 'é"\\xFF\\x00*/\\u'},
]
# Each holds its field whole, and stands in a key that can be read back.
WHOLE = [
    [{"field": "s", "reverse": True}, NUMBERS[0], {"field": "ms", "encoding": "int64", "descending": True}],
    [HASHES[2], "s", NUMBERS[5], NUMBERS[9], {"field": "us", "unit": "us"}, {"field": "sec", "unit": "s"}],
    [
        SALTS[4],
        NUMBERS[7],
        NUMBERS[10],
        "f",
        TIMES[-4],
        {"field": "iso", "format": "yyyy-MM-dd HH:mm:ss.SSS"},
    ],
    [{"literal": "a.\\xFF"}, NUMBERS[1], {"field": "day", "format": "yyyyMMdd", "descending": True}, "ms"],
    [{"field": "iso", "format": "yyyyMMddHHmmssSSS"}, {"field": "day", "format": "yyyy'0'MM年dd"}],
    [{"field": "iso", "format": "yyyyMMddHHmmssSSS", "encoding": "int64", "descending": True}],
    [{"field": "iso", "format": "yyyyMMdd'T'HHmmssSSSSSSZ"}, {"field": "day", "format": "XyyyyMMddHHmmssS"}],
]


@functools.cache
def make_records():
    rng = random.Random(1)

    def integer(bits):
        extremes = [0, -1, 1, 2 ** (bits - 1) - 1, -(2 ** (bits - 1))]
        return rng.choice(
            [rng.choice(extremes), rng.getrandbits(rng.randrange(1, bits)) * rng.choice([1, -1])]
        )

    def text():
        # The hash code of the second is the least int.
        known = ["", "polygenelubricants", " a ", "用户张三", "😀👩‍👩‍👧", 'q"\\,_']
        made = "".join(rng.choices("abzAZ09 _-|é中文😀\x01\x7f", k=rng.randrange(90)))
        return rng.choice([rng.choice(known), made, made[:5]])

    def instant(unit, first=-(9 * 10**15), last=9 * 10**15):
        value = rng.choice(
            [rng.randrange(first, last), rng.randrange(10**15, 2 * 10**15), 0, -unit, first, last]
        )
        # The sample reader takes January and February 1970 for a mistaken unit.
        return 0 if 0 < value < 5 * 10**12 else value // unit * unit

    years = (-62135596800 * 10**6, 253402300800 * 10**6 - 1)
    return [
        {
            "s": text(),
            "n": integer(64),
            "i": integer(32),
            "f": rng.choice(["0", "-1.50", "1e-7", str(rng.random())]),
            "ms": instant(1000),
            "sec": instant(10**6),
            "us": instant(1),
            "iso": instant(1000, *years),
            "day": instant(86400 * 10**6, *years),
        }
        for _ in range(10_000)
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("keys")


@pytest.fixture(scope="module")
def designs(hbplan, folder):
    kinds = [
        (NUMBERS, ""),
        (TIMES, "_"),
        (HASHES + SALTS, "\\x00中"),
        (TEXTS + HASHES[:3] + SALTS[:4], "\\xFF"),
    ]
    made = {
        "kinds": [Design(hbplan, folder, f"Kind{i}", FIELDS, *kind) for i, kind in enumerate(kinds)],
        "whole": [Design(hbplan, folder, f"Whole{i}", FIELDS, parts, "|") for i, parts in enumerate(WHOLE)],
    }
    names = [
        "class",
        "Order Date",
        "用户",
        "9",
        "key",
        "max",
        "user_id",
        "userId",
        "_x",
        "l",
        '"""*/\\u',
        "str",
    ]
    fields = {name: {"type": "int"} for name in names}
    queries = {name: {"equals": names[:i], "range": name} for i, name in enumerate(names)}
    queries |= {name: {"equals": names[3:]} for name in ("row_key", "scan", "list", "toString", "re", "Scan")}
    made["names"] = Design(hbplan, folder, "Names", fields, names, "_", queries)
    made["ascii"] = Design(hbplan, folder, "Ascii", fields, names[:2] + names[3:], "_", queries)
    made["random"] = Design(
        hbplan, folder, "Dice", FIELDS, [{"salt": [], "algorithm": "random", "buckets": 3}]
    )
    made["narrow"] = Design(hbplan, folder, "Narrow", FIELDS, [{"field": "s", "pad": 2}, NUMBERS[9]])
    check_and_compile(folder)
    return made


def test_three_languages_build_the_same_keys(hbplan, folder, designs):
    records = make_records()
    kinds = designs["kinds"]
    calls = []
    for design in kinds:
        fields = design.key_fields()
        calls += [(design.name, "rowKey", *(record[name] for name in fields)) for record in records]
    java = iter(call_java(folder, calls))
    for design in kinds:
        sample = design.write_sample(records)
        lines = hbplan("key", design.spec, "--sample", sample).stdout.split("\n")[:-1]
        with sample.open(newline="") as file:
            for record, row, line in zip(records, csv.DictReader(file), lines, strict=True):
                key = re.sub(rb"\\x(..)", lambda match: bytes([int(match[1], 16)]), line.encode())
                assert bytes.fromhex(next(java)) == key, (design, record)
                assert design.python.row_key(**row) == key, (design, record)
                typed = {name: design.typed(name, value) for name, value in record.items()}
                assert design.python.row_key(**typed) == key, (design, record)


@pytest.fixture(scope="module", params=[None, *harness.CLIENT_VERSIONS])
def call(request, folder, designs, tmp_path_factory):
    """call_java on the usual Java and client, and then on Java 8 with each other client."""
    if not (version := request.param):
        return lambda calls: call_java(folder, calls)
    copy = tmp_path_factory.mktemp("java8")
    for design in [*designs["kinds"], *designs["whole"]]:
        shutil.copy(design.spec.with_suffix(".java"), copy)
    compile_for_java_8(copy, version)
    return lambda calls: call_java(copy, calls, version=version)


def test_every_java_and_client_build_the_same_keys(call, designs):
    calls, expected = [], []
    for design, record in itertools.product(designs["kinds"], make_records()[:500]):
        calls.append((design.name, "rowKey", *(record[name] for name in design.key_fields())))
        expected.append(design.python.row_key(**{f: design.typed(f, v) for f, v in record.items()}).hex())
    assert call(calls) == expected


def test_keys_are_read_back(call, designs):
    calls, expected = [], []
    for design in designs["whole"]:
        for record in make_records()[:2000]:
            key = design.python.row_key(**{name: design.typed(name, value) for name, value in record.items()})
            held = [part if isinstance(part, str) else part.get("field") for part in design.parts]
            wanted = {name: value for name, value in record.items() if name in held}
            parsed = {name: as_microseconds(value) for name, value in design.python.parse_key(key).items()}
            assert parsed == wanted, design
            calls.append((design.name, "parseKey", key.hex()))
            expected.append("\t".join(map(str, wanted.values())))
    assert call(calls) == expected


def test_any_names_give_working_code(folder, designs):
    design = designs["names"]
    record = {name: i for i, name in enumerate(design.fields)}
    key = "_".join(map(str, record.values())).encode()
    assert design.python.row_key(**record) == key
    assert design.python.parse_key(key) == record
    assert call_java(folder, [("Names", "rowKey", *record.values())]) == [key.hex()]


def test_random_salts_use_every_bucket_and_values_are_never_cut(folder, designs):
    assert {designs["random"].python.row_key() for _ in range(200)} == {b"0", b"1", b"2"}
    too_wide = [("abc", 1), ("a", 2**31)]
    for s, i in too_wide:
        with pytest.raises(ValueError, match="longer than|does not fit"):
            designs["narrow"].python.row_key(s=s, i=i)
    results = call_java(
        folder, [("Narrow", "rowKey", *values) for values in too_wide] + [("Dice", "rowKey")] * 200
    )
    assert results[:2] == ["refused"] * 2
    assert set(results[2:]) == {"30", "31", "32"}
