#include "storage/backfill.h"

#include <algorithm>
#include <cmath>
#include <set>
#include "base/expect.h"

namespace hbplan {
namespace {

// The job's own hbase.hregion.max.filesize, against which it counts cells before any codec.
constexpr double kBulkFileSize = 10.0 * kGiB;

double client_heap_size(const Write& write) {
  size_t bytes = 0;
  size_t families = 0;
  for (size_t i = 0; i < write.cells.size(); ++i) {
    bytes += write.cells[i].serialized_size();
    families += i == 0 || write.cells[i].family != write.cells[i - 1].family ? 1 : 0;
  }
  return put_heap_size(write.row.size(), families, write.cells.size(), bytes);
}

size_t region_of(const TableModel& table, std::string_view row) {
  return std::ranges::upper_bound(table.splits, row, std::less<>()) - table.splits.begin();
}

// A full buffer goes out as a request to each server that has rows in it, and more where one has many.
double requests_for_buffer(const TableModel& table, const History& history, double rows_in_buffer) {
  constexpr size_t kPeriods = 64;  // Rising keys reach few servers at a time.
  const size_t period = history.writes.size() / kPeriods + 1;
  double requests = 0;
  for (size_t first = 0; first < history.writes.size(); first += period) {
    const auto writes =
        std::span(history.writes).subspan(first, std::min(period, history.writes.size() - first));
    std::vector<double> rows(table.servers);
    for (const Write& write : writes) {
      rows[region_of(table, write.row) % table.servers] +=
          rows_in_buffer / static_cast<double>(writes.size());
    }
    for (const double count : rows) {
      requests +=
          (count < 1 ? count : std::ceil(count / kMostRowsInRequest)) * static_cast<double>(writes.size());
    }
  }
  return requests / static_cast<double>(history.writes.size());
}

// Adds the files of a job that cuts the sorted rows into equal parts. `regions` holds each region's bytes.
void cut_evenly(std::span<const double> regions, int64_t files, double disk_ratio, BulkLoad& load) {
  double total = 0;
  for (const double bytes : regions) total += bytes;
  const double file_size = total / static_cast<double>(files);
  std::multiset<int64_t> cut_files;
  double start = 0;
  int64_t last_file = -1;
  for (const double bytes : regions) {
    if (bytes == 0) continue;
    constexpr double kRounding = 1e-9;
    const auto first_file = static_cast<int64_t>(start / file_size + kRounding);
    if (first_file == last_file) cut_files.insert(first_file);
    start += bytes;
    last_file = static_cast<int64_t>(std::ceil(start / file_size - kRounding)) - 1;
    load.most_files = std::max(load.most_files, last_file - first_file + 1);
  }
  for (auto file = cut_files.begin(); file != cut_files.end(); file = cut_files.upper_bound(*file)) {
    ++load.straddling_files;
    load.rewritten_bytes += file_size * disk_ratio * std::log2(1 + cut_files.count(*file));
  }
}

}  // namespace

OnlineLoad model_online_load(TableModel table, History history) {
  expect(!history.writes.empty());
  double heap = 0;
  for (Write& write : history.writes) {
    heap += client_heap_size(write);
    write.time = 0;
  }
  const double buffers = heap * history.weight / kClientBuffer;
  table.batch = std::max(1.0, kClientBuffer * static_cast<double>(history.writes.size()) / heap);
  table.flush.max_age_ms = 0;
  const TableLife life = simulate_life(table, history);
  return {std::ceil(buffers * requests_for_buffer(table, history, table.batch)), life.wal_bytes,
          life.flush_bytes, life.compaction_bytes, life.splits.size()};
}

BulkLoad model_bulk_load(const TableModel& table, const History& history, std::optional<int64_t> job_files) {
  expect(job_files.value_or(1) > 0);
  const size_t regions = table.splits.size() + 1;
  BulkLoad load{.reducers = job_files ? static_cast<size_t>(*job_files) : regions, .reducer_skew = 1};
  std::vector<double> shuffled(regions);
  std::vector<double> size_for_split(regions);
  double total = 0;
  for (const FamilyModel& family : table.families) {
    std::vector<double> bytes(regions);
    for (const Write& write : history.writes) {
      double size = 0;
      for (const Cell& cell : write.cells) {
        if (cell.family == family.name) size += static_cast<double>(cell.serialized_size());
      }
      bytes[region_of(table, write.row)] += size * history.weight;
    }
    for (size_t i = 0; i < regions; ++i) {
      const double on_disk = bytes[i] * family.disk_ratio;
      total += bytes[i];
      shuffled[i] += bytes[i];
      load.file_bytes += on_disk;
      size_for_split[i] =
          table.split.sums_families ? size_for_split[i] + on_disk : std::max(size_for_split[i], on_disk);
      if (!job_files)
        load.most_files =
            std::max(load.most_files, static_cast<int64_t>(std::ceil(bytes[i] / kBulkFileSize)));
    }
    if (job_files) cut_evenly(bytes, *job_files, family.disk_ratio, load);
  }
  if (!job_files && total > 0)
    load.reducer_skew = std::ranges::max(shuffled) * static_cast<double>(regions) / total;
  const double limit = table.split.threshold((regions + table.servers - 1) / table.servers, 0.5);
  load.oversized_regions =
      std::ranges::count_if(size_for_split, [limit](double size) { return size > limit; });
  return load;
}

}  // namespace hbplan
