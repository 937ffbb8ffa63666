// The sample's cells, stored and then read back as HBase holds them after a major compaction.
#pragma once

#include <string>
#include <vector>

#include "key/region_map.h"
#include "sim/run_store.h"
#include "storage/comparison.h"
#include "storage/hfile.h"
#include "workload/cell_layout.h"
#include "workload/sample.h"

namespace hbplan {

// Every record counts as freshly written, so VERSIONS applies and the TTL does not.
struct Stored {
  struct Region {
    int64_t rows = 0;
    int64_t bytes = 0;  // Of its HFiles.
  };
  // Its files in all regions together.
  struct Family {
    int64_t files = 0;
    int64_t bytes = 0;
    int64_t data_bytes = 0;
    int64_t fixed_bytes = 0;
    int64_t cell_bytes = 0;  // Serialized.
    ByteParts parts;
    // `bytes` under each codec and encoding: exact for the family's own, and from some blocks for the rest.
    std::optional<CodecSizes> codec_sizes;

    [[nodiscard]] double scalable_bytes() const { return static_cast<double>(bytes - fixed_bytes); }
  };
  struct Row {
    Bytes key;
    int64_t cells = 0;
    int64_t bytes = 0;  // Serialized.
  };
  // Records that were written to the same place.
  struct Collision {
    struct Record {
      int64_t number;     // From 1, in the sample's order.
      std::string cells;  // "action=buy, price=3"
    };
    Bytes key;
    int64_t records = 0;
    Record survivor, lost;
  };

  // Puts that no read sees, because a delete that came before them has a timestamp no older than theirs.
  struct Hidden {
    struct Example {
      Bytes key;
      int64_t put = 0, removal = 0;  // Record numbers, from 1.
      int64_t put_timestamp = 0, removal_timestamp = 0;
    };
    int64_t puts = 0;
    Example example;
  };

  std::vector<Region> regions;
  std::vector<Family> families;
  int64_t rows = 0;
  int64_t cells = 0;
  int64_t bytes = 0;
  int64_t overwritten = 0;            // Records whose key, and qualifier in a wide row, a later one has too.
  int64_t lost = 0;                   // Those of them that are not kept as older versions either.
  std::vector<Collision> collisions;  // Of the places that lose records, the few with most.
  Hidden hidden;
  std::vector<Row> largest_rows;
};

// The table and the regions must outlive it.
class Store {
 public:
  Store(const Table& table, const RegionMap& regions, size_t threads, size_t memory = size_t{128} << 20);

  // In the sample's order, with the region of each record.
  void add(const Batch& batch, std::span<const uint32_t> regions);
  // Call it once, after the last add().
  Stored finish(bool compares_codecs = false);

  // Slots that are stored as one entry: all of the plain families, or all of one family of wide rows.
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
