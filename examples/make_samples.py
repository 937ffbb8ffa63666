"""Writes the examples' samples again. All values are made up, and the same on every run."""

import random
from collections.abc import Iterator
from pathlib import Path

START_MS = 1_772_323_200_000  # 2026-03-01
RECORDS = 5000


def user_tags(dice: random.Random) -> Iterator[str]:
    yield "user_id,gender,age_band,interest,updated"
    for i in range(RECORDS):
        interest = dice.choice(["sports", "beauty", "books", "garden", "电子产品"])
        user = dice.randrange(1, 50_000_000)
        yield f"{user},{dice.choice('fm')},{dice.randrange(2, 7)}0s,{interest},{START_MS + i * 17_000}"


def actions(dice: random.Random) -> Iterator[str]:
    yield "user_id,item_id,action,price,ts"
    now, written = START_MS, 0
    while written < RECORDS:
        now += dice.randrange(1, 20_000)
        user = f"u{dice.randrange(1, 900_000)}"
        action = dice.choices(["view", "cart", "buy"], [85, 10, 5])[0]
        # A checkout writes all its items in one millisecond.
        for item in dice.sample(range(10_000, 99_999), dice.randrange(1, 5) if action == "buy" else 1):
            written += 1
            yield f"{user},i{item},{action},{dice.randrange(99, 20_000) / 100},{now}"


def tracks(dice: random.Random) -> Iterator[str]:
    yield "device_id,ts,lat,lon,speed"
    for i in range(RECORDS):
        # Three test rigs report far more often than the fleet.
        device = dice.choice([7, 7, 42, 311]) if dice.random() < 0.55 else dice.randrange(1000, 9000)
        place = f"{dice.uniform(52.3, 52.6):.4f},{dice.uniform(13.2, 13.6):.4f}"
        yield f"dev-{device:05},{START_MS + i * 700 + dice.randrange(700)},{place},{dice.randrange(130)}"


for folder, rows in {"user_tag": user_tags, "action_log": actions, "device_track": tracks}.items():
    text = "".join(f"{row}\n" for row in rows(random.Random(1)))
    (Path(__file__).parent / folder / "sample.csv").write_text(text, encoding="utf-8")
