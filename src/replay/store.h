// The sample's cells, stored and then read back as HBase holds them after a major compaction.
#pragma once

#include <string>
#include <vector>

#include "key/region_map.h"
#include "replay/run_store.h"
#include "storage/hfile.h"
#include "storage/stored.h"
#include "workload/cell_layout.h"
#include "workload/sample.h"

namespace hbplan {

// The table and the regions must outlive it.
class Store {
 public:
  Store(const Table& table, const RegionMap& regions, size_t threads, size_t memory = size_t{128} << 20);

  // In the sample's order, with the region of each record.
  void add(const Batch& batch, std::span<const uint32_t> regions);
  // Call it once, after the last add().
  Stored finish(bool compares_codecs = false);

  // Columns that are sorted as one entry: those of all families without a `qualifier`, or those of one family
  // that has one.
  struct Group {
    std::optional<FieldId> qualifier;
    std::vector<CellLayout::Slot> slots;
  };

 private:
  struct RowRange {
    Bytes start, end;
  };

  Stored compact(ByteView start, ByteView end, const std::function<void(size_t, const Cell&)>& sink) const;
  void add_file(size_t region, const HFileSize& file, Stored::Family& family,
                std::vector<RowRange>& blocks) const;
  [[nodiscard]] CodecSizes compare_codecs(size_t family, const std::vector<RowRange>& blocks,
                                          const Stored::Family& whole) const;

  const Table& table_;
  const RegionMap& regions_;
  size_t threads_;
  std::vector<Group> groups_;
  RunStore runs_;
  std::vector<int64_t> first_records_;  // Of each region.
  int64_t records_per_round_ = 1;
  int64_t records_ = 0;
  int64_t last_arrival_ = INT64_MIN;
  bool is_in_order_ = true;  // Of arrival.
  Bytes key_, value_;
};

}  // namespace hbplan
