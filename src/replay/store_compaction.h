// Reads Store's entries in order, and gives the cells that a major compaction would keep. The order is that
// of store_entry.h: by row; in a row, its deletes first; then by group of columns, the newest record first.
//
// retain() in storage/retention.h applies the same rules, but needs a whole row in memory. This class takes
// one entry at a time, because one row may hold most of the sample.
#pragma once

#include <algorithm>
#include <array>
#include <functional>

#include "replay/store.h"
#include "storage/cell.h"

namespace hbplan {

inline constexpr size_t kExamples = 3;

// Keeps the kExamples largest, earlier ones first among equals. `make` runs only for one that gets in.
template <typename T, typename Make>
void keep_largest(std::vector<T>& largest, int64_t T::* measure, int64_t size, const Make& make) {
  if (largest.size() == kExamples && largest.back().*measure >= size) return;
  largest.insert(
      std::find_if(largest.begin(), largest.end(), [&](const T& other) { return other.*measure < size; }),
      make());
  if (largest.size() > kExamples) largest.pop_back();
}

class StoreCompaction {
 public:
  // Receives the cells of each family in order. It must copy any bytes that it wants to keep.
  using Sink = std::function<void(size_t family, const Cell&)>;

  // How the client sends its writes, from which each cell's sequence id follows: HBase numbers the requests
  // to a region. Ids compress badly, so they matter to the size of a file.
  struct Requests {
    int64_t records;    // How many the client sends at once, to all regions together: one round.
    int64_t first;      // The first round that reached the region.
    bool are_in_order;  // The sample lists its records as they arrive.
  };

  StoreCompaction(const Table& table, const std::vector<Store::Group>& groups, Requests requests, Sink sink);

  void add(ByteView key, ByteView value);
  // Call it after the last add(). The result has counts and examples, but no sizes of files.
  Stored finish();

 private:
  struct Version {
    int64_t timestamp, record;
    size_t offset = 0, size = 0;  // In values_.
  };

  [[nodiscard]] bool has_room(const std::vector<Version>& column, size_t family,
                              const Version& version) const;
  [[nodiscard]] Stored::Collision::Record describe(const Version& record) const;
  bool add_to_columns(Version version, ByteView value);
  bool is_deleted(const Version& put);
  void start_place(ByteView place);
  void write(size_t family, ByteView qualifier, std::vector<Version>& column);
  void end_place();
  void end_row();

  const Table& table_;
  const std::vector<Store::Group>& groups_;
  Requests requests_;
  Sink sink_;
  std::vector<int64_t> versions_;
  Stored stored_;
  Stored::Row row_;
  // If false, a delete removes only the puts that arrived before it.
  bool deletes_go_by_timestamp_ = false;
  std::vector<Version> deletes_;  // Of the row, the newest first.

  // The place that is being read. A place is a row, a group of columns and, in a wide row, a qualifier value.
  // Records with the same place overwrite each other.
  Bytes place_, next_row_, qualifier_, name_, values_;
  bool is_delete_ = false;
  size_t group_ = 0;
  int64_t records_ = 0, lost_ = 0;
  int64_t fewest_versions_ = 1;
  int64_t last_timestamp_ = 0;
  std::vector<std::vector<Version>> columns_;
  std::vector<Version> blank_;  // Records whose values are all empty. Each is stored as one empty cell.
  std::array<Version, 2> examples_{};
};

}  // namespace hbplan
