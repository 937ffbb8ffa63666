// What HBase holds of a sample after a major compaction: counts, sizes and examples.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "key/bytes.h"
#include "storage/block.h"
#include "storage/comparison.h"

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
  // Records followed by another with the same key (and, in a wide row, the same qualifier).
  int64_t overwritten = 0;
  int64_t lost = 0;                   // Those of them that are not kept as older versions either.
  std::vector<Collision> collisions;  // The few keys that lose records and are written most often.
  Hidden hidden;
  std::vector<Row> largest_rows;
};

}  // namespace hbplan
