// An external merge sort, for more entries than fit in memory. It uses RocksDB, in a scratch folder.
//
// Entries are sorted in memory, region by region, and written as SST files. RocksDB ingests those files,
// which is ten times as fast as puts, and its iterator merges them. It never compacts or compresses them.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "key/bytes.h"

namespace hbplan {

// Failures, such as a full disk, throw Error.
class RunStore {
 public:
  // add() flushes when `memory` bytes are waiting.
  RunStore(size_t regions, size_t threads, size_t memory);
  ~RunStore();

  // Keys must be distinct, and those of a region must sort before those of the next.
  void add(size_t region, ByteView key, ByteView value);
  // Call it after the last add() and before scan().
  void flush();

  // Visits [start, end) in order; an empty end is the end of the store. Threads may scan at once.
  void scan(ByteView start, ByteView end,
            const std::function<void(ByteView key, ByteView value)>& visit) const;

 private:
  struct Database;
  struct Memstore;

  void write_run(size_t first_region, size_t end_region, const std::string& path);

  std::unique_ptr<Database> database_;
  std::vector<Memstore> memstores_;
  size_t threads_;
  size_t memory_;
  size_t waiting_ = 0;
  size_t files_ = 0;
};

}  // namespace hbplan
