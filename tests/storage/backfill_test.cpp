#include "storage/backfill.h"

#include <doctest/doctest.h>

#include <cmath>

#include "storage/histories.h"

namespace hbplan {
namespace {

using doctest::Approx;
using testing::rising_row;
using testing::table_of;
using testing::Writes;

TEST_CASE("a bulk load has a reducer a region, and a file for each 10 GiB") {
  const Writes terabyte(1000, 0, 1e6, rising_row);
  TableModel table = table_of(1);
  table.families[0].disk_ratio = 0.25;
  table.splits = {rising_row(10), rising_row(20), rising_row(500)};
  const BulkLoad load = model_bulk_load(table, terabyte.history, std::nullopt);
  CHECK(load.reducers == 4);
  CHECK(load.reducer_skew == Approx(2));
  CHECK(load.most_files == 47);  // 5e11 / 10 GiB
  CHECK(load.file_bytes == Approx(2.5e11));
  CHECK(load.straddling_files == 0);
  CHECK(load.oversized_regions == 2);

  // The first of ten files spans three regions, and the sixth starts on a boundary.
  const BulkLoad blind = model_bulk_load(table, terabyte.history, 10);
  CHECK(blind.straddling_files == 1);
  CHECK(blind.most_files == 5);
  CHECK(blind.rewritten_bytes == Approx(2.5e10 * std::log2(3)));
}

TEST_CASE("a full buffer makes a request to each server that it has rows for") {
  TableModel table = table_of(8);
  table.servers = 4;
  const OnlineLoad load = model_online_load(table, Writes(6400, 0, 1000, testing::hashed_row).history);
  // 104 + 32 for the Put and its row, 80 + 24 + 24 for the family, 48 + 1000 for the cell.
  CHECK(load.requests == Approx(4 * 6.4e6 * 1312 / (2 * kMiB)).epsilon(0.005));
  CHECK(load.wal_bytes == Approx(6.4e6 * 1004).epsilon(0.001));
}

}  // namespace
}  // namespace hbplan
