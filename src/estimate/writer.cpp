#include "estimate/writer.h"

#include <algorithm>

#include "storage/policies.h"
#include "workload/cell_layout.h"

namespace hbplan {

int64_t records_per_round(const Table& table, const Batch& batch) {
  if (table.workload.batch) return *table.workload.batch;
  const CellLayout layout(table);
  std::vector<uint32_t> bytes;
  layout.measure(batch.records, batch.keys, bytes);
  double heap = 1;
  for (size_t i = 0; i < bytes.size(); ++i) {
    heap += put_heap_size(batch.keys[i].size(), table.families.size(), layout.slots().size(), bytes[i]);
  }
  const auto servers = static_cast<double>(table.cluster.region_servers.value_or(1));
  return 1 + static_cast<int64_t>(std::min(kClientBuffer * static_cast<double>(bytes.size()) / heap,
                                           kMostRowsInRequest * servers - 1));
}

}  // namespace hbplan
