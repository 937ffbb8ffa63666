#include "plan/server_skew.h"

#include <algorithm>

#include "base/random.h"

namespace hbplan {

size_t server_count(const Table& table) {
  constexpr int64_t kAssumedServers = 8;
  return static_cast<size_t>(table.cluster.region_servers.value_or(kAssumedServers));
}

Placements::Placements(size_t regions, size_t servers) : slots_(regions), sizes_(std::min(regions, servers)) {
  for (size_t region = 0; region < regions; ++region) ++sizes_[slots_[region] = region % sizes_.size()];
}

double Placements::skew(std::span<const Load> loads, double total, size_t effort) {
  if (total <= 0 || loads.empty()) return 1;
  double spread = total;
  for (const Load& load : loads) spread -= load.amount;
  spread /= static_cast<double>(regions());

  constexpr size_t kFewestRounds = 8, kMostRounds = 1000;
  const size_t rounds = servers() == regions()
                            ? 1
                            : std::clamp(effort / (loads.size() + servers()), kFewestRounds, kMostRounds);
  Random random(0);
  std::vector<double> busy(servers());
  double sum = 0;
  for (size_t round = 0; round < rounds; ++round) {
    std::ranges::transform(sizes_, busy.begin(), [&](double size) { return size * spread; });
    // A shuffle, taken only as far as there are loads to place.
    for (size_t i = 0; i < loads.size(); ++i) {
      std::swap(slots_[i], slots_[i + random.below(regions() - i)]);
      busy[slots_[i]] += loads[i].amount;
    }
    sum += std::ranges::max(busy);
  }
  return std::max(1.0, sum / static_cast<double>(rounds) / total / even_share());
}

double Placements::skew(std::span<const double> by_region, size_t effort) {
  std::vector<Load> loads;
  double total = 0;
  for (uint32_t region = 0; region < by_region.size(); ++region) {
    if (by_region[region] > 0) loads.push_back({region, by_region[region]});
    total += by_region[region];
  }
  return skew(loads, total, effort);
}

}  // namespace hbplan
