"""Records what HBase shows after histories of puts, deletes, flushes and compactions.

A history is a family's settings, the time now, and steps on one row. Times are in hours.

  a:P5  a put to column a at time 5, whose value is the number of the step; a:P5/10 has a TTL of its own
  a:Dv5, a:Dc5, :Df5, :Dfv5   markers for one version, the column, the family, one version of the family
  flush, major, and get0-9, which reads every version in that time range

tests/storage/retention_test.cpp replays them.
"""

import random
import re
import time

import harness

HOUR = 3_600_000
ALL = "get0-999"

# VERSIONS, MIN_VERSIONS, TTL, KEEP_DELETED_CELLS, NEW_VERSION_BEHAVIOR, now, steps
TRUTH_TABLE = [
    (2, 0, 0, "FALSE", False, 200, "a:P1 a:P2 a:P3"),
    (3, 0, 0, "FALSE", False, 200, "a:P5 a:P5"),
    (1, 0, 0, "FALSE", False, 200, "a:P9 a:P4"),
    (1, 0, 0, "FALSE", False, 200, f"a:P1 a:P2 a:Dv2 {ALL} flush"),
    (1, 0, 0, "FALSE", False, 200, "a:P1 a:P2 flush a:Dv2"),
    (1, 0, 0, "FALSE", False, 200, "a:P1 flush a:P2 flush a:Dv2"),
    (1, 0, 0, "FALSE", False, 200, "a:P1 flush a:P2 flush major a:Dv2"),
    (1, 0, 0, "FALSE", False, 200, "a:P1 a:P2 get0-2 flush get0-2"),
    (3, 0, 0, "FALSE", False, 200, "a:P1 a:P2 a:P3 a:Dc2"),
    (3, 0, 0, "FALSE", False, 200, f"a:Dc5 a:P4 a:P5 {ALL} flush major a:P4"),
    (3, 0, 0, "FALSE", False, 200, "a:P1 b:P2 b:P3 :Df2"),
    (3, 0, 0, "FALSE", False, 200, "a:P1 b:P2 b:P3 :Dfv2"),
    (3, 0, 100, "FALSE", False, 200, "a:P99 a:P100 a:P150"),
    (3, 1, 100, "FALSE", False, 500, f"a:P10 a:P20 {ALL} flush major"),
    (3, 1, 100, "FALSE", False, 200, "a:P10 a:P150"),
    (3, 0, 0, "TRUE", False, 200, "a:P1 a:Dc2 flush major get0-2"),
    (3, 0, 0, "FALSE", False, 200, "a:P1 a:Dc2 get0-2"),
    (1, 0, 0, "FALSE", False, 200, "a:P50 a:P100/10"),
    (3, 0, 0, "FALSE", True, 200, "a:Dc5 a:P4 a:P5"),
    (1, 0, 0, "FALSE", True, 200, "a:P1 a:P2 a:Dv2"),
]


def seeded_history(seed):
    draw = random.Random(seed)
    versions = draw.randint(1, 3)
    ttl = draw.choice([0, 0, 5, 8])
    min_versions = draw.randint(0, versions) if ttl else 0
    # docs/simulator.md says why NEW_VERSION_BEHAVIOR goes without time ranges and kept deletes.
    in_write_order = seed % 5 == 0
    keep = "FALSE" if in_write_order else draw.choice(["FALSE", "FALSE", "TRUE", "TTL"])
    steps = []
    for _ in range(draw.randint(8, 24)):
        column, at = draw.choice("aab"), draw.randint(1, 9)
        choices = {
            f"{column}:P{at}": 12,
            f"{column}:P{at}/{draw.randint(3, 9)}": 1,
            f"{column}:Dv{at}": 3,
            f"{column}:Dc{at}": 1,
            f":Df{at}": 0.5,
            f":Dfv{at}": 1,
            "flush": 2,
            "flush major": 1,
            "major": 0.5,
            ALL: 2,
            f"get{draw.randint(0, at)}-{at + 1}": 0 if in_write_order else 2,
        }
        steps += draw.choices(list(choices), list(choices.values()))
    return versions, min_versions, ttl, keep, in_write_order, 12, " ".join(steps)


def commands(family, steps, zero):
    for number, step in enumerate(steps.split()):
        if step in ("flush", "major"):
            yield step, family
        elif read := re.fullmatch(r"get(\d+)-(\d+)", step):
            yield "get", "r", family, *(zero + int(hours) * HOUR for hours in read.groups())
        else:
            column, kind, at, ttl = re.fullmatch(r"(\w?):(\D+)(\d+)/?(\d*)", step).groups()
            yield "write", "r", family, column, zero + int(at) * HOUR, kind, number, int(ttl or 0) * HOUR


def in_lockstep(queues):
    """Each history has a family to itself, so one request can flush or compact many of them."""
    while any(queues):
        for queue in queues:
            while queue and queue[0][0] not in ("flush", "major"):
                yield queue.pop(0)
        for action in ("flush", "major"):
            if families := [queue.pop(0)[1] for queue in queues if queue and queue[0][0] == action]:
                yield action, *families


def test_visible_cells(hbase, recorded):
    histories = [(*h[:-1], f"{h[-1]} {ALL}") for h in TRUTH_TABLE + [seeded_history(s) for s in range(200)]]
    script = [("table", "retention", "hbase.hstore.compaction.min", 100)]
    zeros, queues = {}, []
    for number, (versions, least, ttl, keep, in_write_order, now, steps) in enumerate(histories):
        family = f"h{number}"
        # The real clock stays within the half hour before the history's "now".
        zeros[family] = int(time.time() * 1000) + HOUR // 2 - now * HOUR
        script.append(
            ("family", family, "VERSIONS", versions, "MIN_VERSIONS", least, "TTL", ttl * 3600 or 2**31 - 1)
            + ("KEEP_DELETED_CELLS", keep, "NEW_VERSION_BEHAVIOR", str(in_write_order).lower())
        )
        queues.append(list(commands(family, steps, zeros[family])))
    script += [("create",), *in_lockstep(queues)]

    answers = {family: [] for family in zeros}
    readers = [command[2] for command in script if command[0] == "get"]
    for family, line in zip(
        readers, hbase.java("Tables", stdin=harness.tsv(script)).splitlines(), strict=True
    ):
        cells = [cell.split(",") for cell in line.split()]
        answers[family].append(" ".join(f"{c}{(int(t) - zeros[family]) // HOUR}={v}" for c, t, v in cells))
    heading = "# versions\tmin versions\tttl\tkeep deleted\tnew behavior\tnow\tsteps\twhat each get showed\n"
    lines = [(*history, "|".join(seen)) for history, seen in zip(histories, answers.values(), strict=True)]
    recorded("retention.tsv", heading + harness.tsv(lines))
