// A table's life on a virtual clock: HBase's flushes, compactions and splits over a history of writes.
// Compactions and splits take no time, and the table has its servers to itself.
#pragma once

#include <string>
#include <vector>

#include "storage/history.h"
#include "storage/policies.h"
#include "storage/store_files.h"

namespace hbplan {

struct TableModel {
  std::string name;
  std::vector<FamilyModel> families;
  std::vector<std::string> splits;
  FlushPolicy flush;
  SplitPolicy split;
  bool writes_wal = true;
  double batch = 1;  // Writes that the client sends at once. Those for one region share a WAL entry.
  // Regions go round robin at creation. After a split, the upper half moves to the server with the fewest
  // regions if that evens the counts.
  size_t servers = 1;
  uint64_t seed = 0;
};

enum class SplitObstacle { none, one_row, prefix };

// A region at the end.
struct LifeRegion {
  std::string start;
  size_t server = 0;
  double bytes = 0;       // On disk, one replica.
  double live_bytes = 0;  // What a flush and a major compaction would leave, not counting empty files.
  size_t files = 0;
  bool emptied = false;                          // It once held cells, and a read now finds none.
  SplitObstacle obstacle = SplitObstacle::none;  // Why it is over its size limit.
};

struct LifeMoment {
  int64_t elapsed_ms = 0;
  size_t regions = 0;
  size_t files = 0;
  double bytes = 0;
};

struct LifeSplit {
  int64_t elapsed_ms = 0;
  std::string key;
};

// The number of region flushes, by cause.
struct FlushCounts {
  int64_t size = 0;
  int64_t age = 0;     // Of the oldest edit, or of the oldest WAL.
  int64_t memory = 0;  // Of the server.
  int64_t split = 0;   // A region flushes when it closes for a split.

  [[nodiscard]] int64_t total() const { return size + age + memory + split; }
};

// Bytes are those of one replica.
struct TableLife {
  std::vector<LifeMoment> timeline;  // The first is the table as created and the last its end.
  std::vector<LifeSplit> splits;     // In order of time.
  std::vector<LifeRegion> regions;   // In key order.
  FlushCounts flushes;
  int64_t compactions = 0;
  size_t most_files = 0;  // In one family of one region, at any time.
  double wal_bytes = 0;
  double flush_bytes = 0;
  double compaction_bytes = 0;

  // How often a flushed byte is written to a store file.
  [[nodiscard]] double write_amplification() const {
    return flush_bytes > 0 ? 1 + compaction_bytes / flush_bytes : 0;
  }
};

// The history must not be empty. The work grows with the number of flushes, and so with regions x hours.
TableLife simulate_life(const TableModel& table, const History& history);

}  // namespace hbplan
