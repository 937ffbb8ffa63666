// When HBase flushes, compacts and splits: its settings, with the defaults of 2.6, and its choices.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/units.h"

namespace hbplan {

struct CompactionPolicy {
  bool enabled = true;
  size_t min_files = 3;
  size_t max_files = 10;
  size_t blocking_files = 16;
  double ratio = 1.2;
  double min_size = 128 * kMiB;  // A window smaller than this need not keep the ratio.
  int64_t major_period_ms = 7 * kDayMs;
  double major_jitter = 0.5;
};

struct FileWindow {
  size_t first = 0;
  size_t count = 0;
  bool operator==(const FileWindow&) const = default;
};

// The files that ExploringCompactionPolicy takes, from their sizes on disk, oldest first. It may take none.
FileWindow select_files(std::span<const double> sizes, const CompactionPolicy& policy);

struct SplitPolicy {
  enum class Kind { stepping, increasing, constant, disabled } kind = Kind::stepping;
  double max_file_size = 10.0 * kGiB;
  double jitter = 0.25;  // The width of the range from which each region draws its own limit.
  double initial_size = 256 * kMiB;
  bool sums_families = false;  // Or else the largest family counts.
  // A split point is cut to this length, or before this delimiter.
  size_t prefix_length = 0;
  std::string delimiter;

  // The size above which a region splits. `draw` is the region's own number in [0, 1).
  [[nodiscard]] double threshold(size_t regions_on_server, double draw) const;
  [[nodiscard]] std::string_view restrict(std::string_view point) const;
};

struct FlushPolicy {
  double size = 128 * kMiB;  // Of heap, for a region's families together.
  // A family larger than this is flushed without the others. By default it follows from `size`.
  std::optional<double> family_size;
  int64_t max_age_ms = kHourMs;        // 0 is never.
  std::optional<double> server_bytes;  // The memstore of one server, where its heap is known.
  bool compressed_pointers = true;
};

// The heap size at which a server's memory makes it flush a region, which is the largest at that moment.
// `peaks` holds the size at which each written region of the server would be flushed anyway.
// Infinite where memory suffices.
double flush_size_under_pressure(std::span<const double> peaks, double server_bytes);

// A BufferedMutator sends its Puts once they take this much of its heap, and at most this many to a server.
inline constexpr double kClientBuffer = 2 * kMiB;
inline constexpr double kMostRowsInRequest = 2048;

// Mutation.heapSize(), with the mean padding. `bytes` is the cells' serialized size.
double put_heap_size(size_t row_size, size_t families, size_t cells, size_t bytes);

// What a WAL entry takes besides its cells.
double wal_entry_overhead(size_t table_name_size, double sequence, double cells);

}  // namespace hbplan
