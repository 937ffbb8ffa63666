#include "storage/life.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "storage/histories.h"

namespace hbplan {
namespace {

using doctest::Approx;
using testing::hashed_row;
using testing::rising_row;
using testing::table_of;
using testing::Writes;

TableModel small_table(size_t regions) {
  TableModel table = table_of(regions);
  table.flush.size = kMiB;
  table.split = {.kind = SplitPolicy::Kind::constant, .max_file_size = 4 * kMiB, .jitter = 0};
  return table;
}

size_t count_regions(const TableLife& life, SplitObstacle obstacle) {
  return std::ranges::count(life.regions, obstacle, &LifeRegion::obstacle);
}

TEST_CASE("heap size, not data size, sets off a flush") {
  TableModel table = small_table(1);
  table.split.kind = SplitPolicy::Kind::disabled;
  const TableLife life = simulate_life(table, Writes(10'000, 0, 1, hashed_row).history);
  CHECK(life.flushes.total() == 10'000 / (kMiB / 1072 + 1));
  // An entry a write: 46, the table's name, a sequence id of mostly two bytes, the count, and the cell.
  CHECK(life.wal_bytes == Approx(10'000 * (46 + 1 + 2 + 1 + 1004)).epsilon(0.0001));
  CHECK(life.regions.at(0).live_bytes == Approx(10'000 * 1000).epsilon(0.001));
}

TEST_CASE("a few heavy writes give the life of the many that they stand for") {
  for (const auto row_of : {hashed_row, rising_row}) {
    const TableLife whole = simulate_life(small_table(1), Writes(40'000, 1, 1, row_of).history);
    const TableLife scaled = simulate_life(small_table(1), Writes(2000, 20, 20, row_of).history);
    CHECK(whole.regions.size() > 10);
    CHECK(scaled.regions.size() == Approx(whole.regions.size()).epsilon(0.15));
    CHECK(scaled.flushes.total() == Approx(whole.flushes.total()).epsilon(0.1));
    CHECK(scaled.wal_bytes == Approx(whole.wal_bytes).epsilon(0.001));
  }
}

TEST_CASE("a slow table flushes each written region about hourly, however few writes model it") {
  const double flushes_a_region = 30.0 * kDayMs / (kHourMs + 155 * kSecondMs);
  const int64_t every = 30 * kDayMs / 800;
  CHECK(simulate_life(table_of(4), Writes(800, every, 1000, hashed_row).history).flushes.age ==
        Approx(4 * flushes_a_region).epsilon(0.05));
  TableModel by_time = table_of(1);
  by_time.splits = {rising_row(200), rising_row(400), rising_row(600)};
  CHECK(simulate_life(by_time, Writes(800, every, 1000, rising_row).history).flushes.age ==
        Approx(flushes_a_region).epsilon(0.05));
}

TEST_CASE("many regions on a small server flush early") {
  TableModel table = table_of(64);
  table.flush.server_bytes = kGiB;
  const TableLife life = simulate_life(table, Writes(20'000, 10, 1000, hashed_row).history);
  CHECK(life.flushes.size == 0);
  CHECK(life.flush_bytes / life.flushes.memory == Approx(2 * 0.95 * kGiB / 65 * 1000 / 1072).epsilon(0.05));
}

TEST_CASE("a small family stays in memory while a large one is flushed") {
  TableModel table = table_of(1);
  table.families.push_back({"small"});
  table.split.kind = SplitPolicy::Kind::disabled;
  table.families[0].compaction.enabled = false;
  Writes writes(0, 0, 1000, hashed_row);
  for (size_t i = 0; i < 1000; ++i) writes.add(hashed_row(i), 0, i % 100 == 0 ? "small" : "f");
  const TableLife life = simulate_life(table, writes.history);
  CHECK(life.flushes.size == 8);
  CHECK(life.regions.at(0).files == 8);
}

TEST_CASE("overwrites and deletes free their space") {
  Writes writes(5000, 1, 1, [](size_t i) { return hashed_row(i % 100); });
  for (size_t i = 0; i < 40; ++i) writes.add(hashed_row(i), 5000, "f", CellType::delete_family);
  const TableLife life = simulate_life(small_table(1), writes.history);
  CHECK(life.flush_bytes == Approx(5 * (100 * 1000 + 4800)));
  CHECK(life.regions.at(0).live_bytes == Approx(60 * 1000 + 4800));
}

TEST_CASE("a TTL leaves the old regions of a rising key empty, unless MIN_VERSIONS keeps their rows") {
  TableModel table = small_table(1);
  table.families[0].retention.ttl_ms = 10 * kDayMs;
  const Writes writes(4000, 100 * kDayMs / 4000, 50, rising_row);
  const TableLife life = simulate_life(table, writes.history);
  const auto emptied = std::ranges::count(life.regions, true, &LifeRegion::emptied);
  CHECK(static_cast<double>(emptied) / life.regions.size() == Approx(0.9).epsilon(0.03));
  CHECK(life.timeline.back().bytes < 0.25 * 4000 * 50 * 1000);

  table.families[0].retention.min_versions = 1;
  CHECK(std::ranges::count(simulate_life(table, writes.history).regions, true, &LifeRegion::emptied) == 0);
}

TEST_CASE("one large row or one large prefix makes a region that cannot split") {
  TableModel table = small_table(1);
  table.families[0].retention.versions = 1'000'000;
  const Writes one_row(20'000, 1, 1, [](size_t i) { return hashed_row(i % 2 == 0 ? 0 : i); });
  CHECK(count_regions(simulate_life(table, one_row.history), SplitObstacle::one_row) == 1);

  const Writes one_prefix(20'000, 1, 1, [](size_t i) { return (i % 2 == 0 ? "big_" : "") + hashed_row(i); });
  CHECK(count_regions(simulate_life(table, one_prefix.history), SplitObstacle::prefix) == 0);
  table.split.delimiter = "_";
  CHECK(count_regions(simulate_life(table, one_prefix.history), SplitObstacle::prefix) == 1);
}

TEST_CASE("splits spread a new table over idle servers") {
  TableModel table = table_of(1);
  table.servers = 4;
  // Each server's only region splits at 256 MiB.
  const TableLife life = simulate_life(table, Writes(4000, 1, 2000, hashed_row).history);
  REQUIRE(life.regions.size() == 8);
  for (size_t server = 0; server < 4; ++server)
    CHECK(std::ranges::count(life.regions, server, &LifeRegion::server) == 2);
}

}  // namespace
}  // namespace hbplan
