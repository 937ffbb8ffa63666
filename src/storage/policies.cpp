#include "storage/policies.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "storage/wire.h"

namespace hbplan {

FileWindow select_files(std::span<const double> sizes, const CompactionPolicy& policy) {
  const bool stuck = sizes.size() >= policy.blocking_files;
  FileWindow best;
  FileWindow smallest;
  double best_size = 0;
  double smallest_size = INFINITY;
  for (size_t first = 0; first < sizes.size(); ++first) {
    double total = 0;
    double largest = 0;
    for (size_t count = 1; count <= policy.max_files && first + count <= sizes.size(); ++count) {
      total += sizes[first + count - 1];
      largest = std::max(largest, sizes[first + count - 1]);
      if (count < policy.min_files) continue;
      if (total < smallest_size) {
        smallest = {first, count};
        smallest_size = total;
      }
      if (total >= policy.min_size && largest > policy.ratio * (total - largest)) continue;
      const bool better = stuck && best_size > 0
                              ? count / total > 1.05 * best.count / best_size
                              : count > best.count || (count == best.count && total < best_size);
      if (better) {
        best = {first, count};
        best_size = total;
      }
    }
  }
  return best.count == 0 && stuck ? smallest : best;
}

double SplitPolicy::threshold(size_t regions_on_server, double draw) const {
  const double limit = max_file_size * (1 + (draw - 0.5) * jitter);
  if (kind == Kind::disabled) return INFINITY;
  if (kind == Kind::constant || regions_on_server > 100) return limit;
  if (kind == Kind::stepping) return regions_on_server == 1 ? initial_size : limit;
  return std::min(limit, initial_size * std::pow(regions_on_server, 3));
}

std::string_view SplitPolicy::restrict(std::string_view point) const {
  if (prefix_length > 0) return point.substr(0, prefix_length);
  return delimiter.empty() ? point : point.substr(0, point.find(delimiter));
}

// Flushing the largest region each time spreads the regions evenly over their cycles. So when one is due,
// it is full and the others are half full on average.
double flush_size_under_pressure(std::span<const double> peaks, double server_bytes) {
  constexpr double kLowWaterMark = 0.95;
  std::vector<double> sorted(peaks.begin(), peaks.end());
  std::ranges::sort(sorted);
  double room = 2 * kLowWaterMark * server_bytes;
  for (size_t i = 0; i < sorted.size(); ++i) {
    const double size = room / static_cast<double>(sorted.size() - i + 1);
    if (size < sorted[i]) return size;
    room -= sorted[i];
  }
  return INFINITY;
}

double put_heap_size(size_t row_size, size_t families, size_t cells, size_t bytes) {
  // The Put and its row; a map entry, a name and a list for each family; a KeyValue and its place in the
  // list.
  return static_cast<double>(124 + row_size + 122 * families + 55 * cells + bytes);
}

double wal_entry_overhead(size_t table_name_size, double sequence, double cells) {
  // The region's encoded name (32), the write time and the protobuf tags and lengths.
  constexpr size_t kFixed = 46;
  return static_cast<double>(kFixed + table_name_size + wire::varint_size(static_cast<uint64_t>(sequence)) +
                             wire::varint_size(static_cast<uint64_t>(cells)));
}

}  // namespace hbplan
