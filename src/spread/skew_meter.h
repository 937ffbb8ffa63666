// The server skew of a stretch of traffic, with the part that is random variation taken out.
//
// Two different draws meet in one region more often than chance allows only if the regions' true shares
// differ. So a region keeps its count where that is far past chance, and the other regions' counts are pulled
// towards their mean until they vary no more than those meetings prove.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "plan/server_skew.h"
#include "spread/traffic.h"

namespace hbplan {

struct Reading {
  double likely = 1;  // What a far larger sample would be expected to show.
  double least = 1;   // What it would show for certain.

  // `likely`, as far as the evidence bears it out. Findings go by this.
  [[nodiscard]] double shown() const;
};

class SkewMeter {
 public:
  // Whose requests to count. The others are taken to be spread evenly.
  struct Filter {
    bool only_bursts = false;
    double shortest_burst = 0;  // In requests.
  };

  // The draws must outlive it.
  SkewMeter(std::span<const Draw> draws, size_t regions, size_t servers);

  // `evenly` is a weight of further requests that are known to be spread evenly.
  Reading measure(std::span<const Request> requests, Filter filter, double evenly = 0);
  // As the requests fell, chance and all.
  double as_seen(std::span<const Request> requests);

  [[nodiscard]] const Placements& placements() const { return placements_; }

 private:
  using Load = Placements::Load;

  // Sums for the regions that have any, without a pass over all regions.
  class Tally {
   public:
    struct Region {
      uint32_t number;
      double sum = 0, squares = 0;  // Of the weights of its draws.
    };

    explicit Tally(size_t regions) : places_(regions) {}
    void add(uint32_t region, double weight);
    [[nodiscard]] double sum_of(uint32_t region) const {
      return places_[region] == 0 ? 0 : regions_[places_[region] - 1].sum;
    }
    std::vector<Region> take();

   private:
    std::vector<uint32_t> places_;  // From 1.
    std::vector<Region> regions_;
  };

  void gather(std::span<const Request> requests, Filter filter);
  void take_out_chance(std::vector<Load>& draws, double total);
  void limit_to_seen(double total);
  double skew_of(Tally& tally, double total, size_t effort);

  std::span<const Draw> draws_;
  Placements placements_;
  std::array<std::vector<Load>, 3> gathered_;  // By Presence: the weight of each draw in each of its regions.
  std::vector<uint32_t> open_;                 // For each draw, its last entry there, from 1.
  Tally counts_, likely_, least_;
};

}  // namespace hbplan
