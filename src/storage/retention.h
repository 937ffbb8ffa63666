// Which cells a read returns, and which a flush or a compaction keeps: one routine for all three.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/names.h"
#include "storage/cell.h"

namespace hbplan {

inline constexpr int64_t kEndOfTime = std::numeric_limits<int64_t>::max();

enum class KeepDeleted { no, yes, until_ttl };

template <>
inline const std::vector<std::string_view> kNames<KeepDeleted>{"FALSE", "TRUE", "TTL"};

// A family's settings, with HBase's defaults.
struct RetentionRules {
  int64_t versions = 1;
  int64_t min_versions = 0;
  int64_t ttl_ms = 0;  // 0 is forever.
  KeepDeleted keep_deleted = KeepDeleted::no;
  bool new_version_behavior = false;
};

// One walk over cells.
struct RetentionPass {
  enum class Kind {
    read,        // Of whole rows, asking for every version.
    some_files,  // A flush, or a compaction that leaves files out and so must keep the markers.
    all_files,   // A major compaction, or a minor one that happens to take every file.
  } kind = Kind::read;
  int64_t now = 0;
  // A read's time range, without its end.
  int64_t from = std::numeric_limits<int64_t>::min();
  int64_t to = kEndOfTime;
  // For all_files: the oldest timestamp of any put in the files. Older markers hide nothing.
  int64_t earliest_put = std::numeric_limits<int64_t>::min();
};

// Removes the cells that do not survive the pass. `row` holds one row of one family, in the order of
// sorts_before(), and only what the pass can see: HBase's answer depends on which cells shared a file.
void retain(std::vector<Cell>& row, const RetentionRules& rules, const RetentionPass& pass);

}  // namespace hbplan
