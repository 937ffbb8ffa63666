// Server skew: the busiest server's share of a load, over what perfectly even regions would give it.
//
// HBase's balancer gives each server equally many regions and hardly looks at their load, so the share is
// averaged over such placements. With fewer regions than servers, each region has a server of its own.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "spec/table.h"

namespace hbplan {

// `cluster.region_servers`, or 8.
size_t server_count(const Table& table);

// From which server skew a hotspot is an error, and from which a warning.
struct SkewLimits {
  double error = 2;
  double warning = 1.5;

  [[nodiscard]] bool is_error(double skew) const { return skew > error - kRounding; }
  [[nodiscard]] bool is_hot(double skew) const { return skew > warning - kRounding || is_error(skew); }

 private:
  static constexpr double kRounding = 1e-6;
};

class Placements {
 public:
  struct Load {
    uint32_t region;
    double amount;
  };

  static constexpr size_t kUsualEffort = 300'000;

  Placements(size_t regions, size_t servers);

  [[nodiscard]] size_t regions() const { return slots_.size(); }
  // Those that have a region.
  [[nodiscard]] size_t servers() const { return sizes_.size(); }
  // The busiest server's share where all regions are equally busy.
  [[nodiscard]] double even_share() const { return sizes_[0] / static_cast<double>(regions()); }

  // The regions named, each at most once, have these loads, and the rest of `total` is spread over all.
  // The work is about `effort` steps; the default makes the result good to about 1%.
  double skew(std::span<const Load> loads, double total, size_t effort = kUsualEffort);
  // The same from each region's load.
  double skew(std::span<const double> by_region, size_t effort = kUsualEffort);

 private:
  std::vector<uint32_t> slots_;  // A server for each region, in no order.
  std::vector<double> sizes_;    // How many regions each server has.
};

}  // namespace hbplan
