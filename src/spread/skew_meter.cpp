#include "spread/skew_meter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hbplan {
namespace {

// Surprise is minus the logarithm of a chance: 9 is about one in ten thousand.
constexpr double kLikelySurprise = 4, kUnlikelySurprise = 6, kCertainSurprise = 9;
constexpr double kCertainDeviations = 3;
constexpr double kFewestDraws = 4;
// Many stretches are measured, so each gets few placements: enough for about 3%.
constexpr size_t kEffort = 20'000;

// Of a count where `expected` was due, by Chernoff's bound.
double surprise(double count, double expected) {
  return count > expected ? count * std::log(count / expected) - count + expected : 0;
}

// Of a `share` of some draws falling where the chance of each is `chance`.
double surprise(double draws, double share, double chance) {
  if (share <= chance) return 0;
  const double rest = share < 1 ? (1 - share) * std::log((1 - share) / (1 - chance)) : 0;
  return draws * (share * std::log(share / chance) + rest);
}

// The greatest number up to `high` for which `holds`, which must be true of all lower ones.
template <typename Holds>
double greatest(double high, const Holds& holds) {
  double low = 0;
  for (int step = 0; step < 24; ++step) (holds((low + high) / 2) ? low : high) = (low + high) / 2;
  return low;
}

// One huge draw must not decide a stretch. It counts for a quarter of a server's share, or as much as is
// usual.
double weight_limit(std::span<const Placements::Load> draws, double quarter_share) {
  std::vector<double> large;
  double half = 0;
  for (const Placements::Load& draw : draws) {
    half += draw.amount / 2;
    if (draw.amount > quarter_share) large.push_back(draw.amount);
  }
  std::ranges::sort(large, std::greater());
  for (const double weight : large) {
    half -= weight;
    if (half <= 0) return weight;
  }
  return quarter_share;
}

// The regions that are not clearly busy one by one. Together they may still be more uneven than chance
// allows.
struct Pool {
  double regions = 0, sum = 0;
  double sum_squares = 0;   // Of the regions' weights.
  double draw_squares = 0;  // Of the draws' weights: what random variation adds to `sum_squares`.
  double products = 0;      // Of each region's squared weight and its draws' squares.

  // How much of each region's distance from the mean to keep: likely, and for certain.
  [[nodiscard]] std::pair<double, double> trust(double draw_weight) const {
    const double pairs = sum * sum - draw_squares, spread = sum_squares - sum * sum / regions;
    if (regions < 2 || pairs <= 0 || spread <= 0) return {0, 0};
    const double pair_weight = 2 * draw_weight * draw_weight;
    const double meetings = (sum_squares - draw_squares) / pair_weight, due = pairs / regions / pair_weight;
    // The meetings are a count of rare events where regions are many, and follow chi-square where they are
    // few.
    const double excess = std::max(1.0, spread / (draw_squares * (1 - 1 / regions)));
    const double evidence =
        std::min(surprise(meetings, due), (regions - 1) / 2 * (excess - 1 - std::log(excess)));
    if (meetings < kFewestDraws || evidence < kLikelySurprise) return {0, 0};
    const double real = std::min(spread, (meetings - due) * pair_weight * sum * sum / pairs);
    const auto is_proved = [&](double some) {
      const double variance = due * pair_weight * pair_weight + 4 * some * products / sum_squares;
      return some + kCertainDeviations * std::sqrt(variance) < real;
    };
    const double certain = evidence < kCertainSurprise ? 0 : greatest(real, is_proved);
    return {std::sqrt(real / spread), std::sqrt(certain / spread)};
  }
};

}  // namespace

double Reading::shown() const {
  constexpr double kBenefitOfDoubt = 2.5;
  return std::min(likely, 1 + kBenefitOfDoubt * (least - 1));
}

void SkewMeter::Tally::add(uint32_t region, double weight) {
  if (places_[region] == 0) {
    regions_.push_back({region});
    places_[region] = regions_.size();
  }
  Region& sums = regions_[places_[region] - 1];
  sums.sum += weight;
  sums.squares += weight * weight;
}

std::vector<SkewMeter::Tally::Region> SkewMeter::Tally::take() {
  for (const Region& region : regions_) places_[region.number] = 0;
  return std::exchange(regions_, {});
}

SkewMeter::SkewMeter(std::span<const Draw> draws, size_t regions, size_t servers)
    : draws_(draws),
      placements_(regions, servers),
      open_(draws.size()),
      counts_(regions),
      likely_(regions),
      least_(regions) {}

void SkewMeter::gather(std::span<const Request> requests, Filter filter) {
  for (std::vector<Load>& draws : gathered_) draws.clear();
  for (const Request& request : requests) {
    const Draw& draw = draws_[request.draw];
    if (draw.presence == Presence::burst ? draw.extent < filter.shortest_burst : filter.only_bursts) continue;
    std::vector<Load>& draws =
        gathered_[static_cast<size_t>(draw.is_piece ? Presence::lasting : draw.presence)];
    uint32_t& open = open_[request.draw];
    if (open == 0 || draws[open - 1].region != request.region) {
      draws.push_back({request.region, 0});
      open = draws.size();
    }
    draws[open - 1].amount += request.weight;
  }
  for (const Request& request : requests) open_[request.draw] = 0;
}

// Adds to `likely_` and `least_` the part of these draws' unevenness that random variation does not explain.
void SkewMeter::take_out_chance(std::vector<Load>& draws, double total) {
  const double limit = weight_limit(draws, total / static_cast<double>(4 * placements_.servers()));
  double sum = 0, squares = 0, cubes = 0;
  for (const Load& draw : draws) {
    const double weight = std::min(draw.amount, limit);
    counts_.add(draw.region, weight);
    sum += weight;
    squares += weight * weight;
    cubes += weight * weight * weight;
  }
  const auto regions = static_cast<double>(placements_.regions());
  const double needed = std::log(regions) + kCertainSurprise - 1;
  const auto weight_of_draw = [&](const Tally::Region& region) {
    return std::max(region.squares / region.sum, squares / sum);
  };
  const auto is_ordinary = [&](const Tally::Region& region) {
    const double weight = weight_of_draw(region);
    return region.sum < kFewestDraws * weight ||
           surprise(sum / weight, region.sum / sum, 1 / regions) < needed;
  };
  std::vector<Tally::Region> counts = counts_.take();
  const auto outstanding = std::ranges::stable_partition(counts, is_ordinary);
  const std::span ordinary(counts.begin(), outstanding.begin());
  Pool pool{regions - static_cast<double>(outstanding.size())};
  for (const Tally::Region& region : ordinary) {
    pool.sum += region.sum;
    pool.sum_squares += region.sum * region.sum;
    pool.draw_squares += region.squares;
    pool.products += region.sum * region.sum * region.squares;
  }
  const auto [likely, certain] = pool.trust(cubes / squares);
  for (const Tally::Region& region : ordinary) {
    if (likely > 0) likely_.add(region.number, likely * region.sum);
    if (certain > 0) least_.add(region.number, certain * region.sum);
  }
  // What is not added here is spread over all regions, these too, so they get only what they have above that.
  const double mean = pool.sum / std::max(pool.regions, 1.0);
  for (const Tally::Region& region : outstanding) {
    const double share = region.sum / sum, independent = sum / weight_of_draw(region);
    const double met = (region.sum * region.sum - region.squares) / (sum * sum - squares);
    const double least = greatest(
        share, [&](double chance) { return surprise(independent, share, chance) > kUnlikelySurprise; });
    likely_.add(region.number, std::max(0.0, sum * std::min(share, std::sqrt(met)) - mean * (1 - likely)));
    least_.add(region.number, std::max(0.0, sum * least - mean * (1 - certain)));
  }
}

// Rare values may fill just those regions that the lasting ones leave empty, as with splits cut from a long
// tail. So short visits make no region busier than all the requests together show it to be.
void SkewMeter::limit_to_seen(double total) {
  const auto regions = static_cast<double>(placements_.regions());
  double unseen = total;
  for (const std::vector<Load>& draws : gathered_) {
    for (const Load& draw : draws) {
      counts_.add(draw.region, draw.amount);
      unseen -= draw.amount;
    }
  }
  for (Tally* tally : {&likely_, &least_}) {
    const std::vector<Tally::Region> added = tally->take();
    double spread_evenly = total;
    for (const Tally::Region& region : added) spread_evenly -= region.sum;
    for (const Tally::Region& region : added) {
      const double seen = std::max(counts_.sum_of(region.number) + unseen / regions, total / regions);
      tally->add(region.number, std::min(region.sum, seen - spread_evenly / regions));
    }
  }
  counts_.take();
}

double SkewMeter::skew_of(Tally& tally, double total, size_t effort) {
  std::vector<Load> loads;
  for (const Tally::Region& region : tally.take()) loads.push_back({region.number, region.sum});
  return placements_.skew(loads, total, effort);
}

Reading SkewMeter::measure(std::span<const Request> requests, Filter filter, double evenly) {
  double total = evenly;
  for (const Request& request : requests) total += request.weight;
  gather(requests, filter);
  auto& [passing, lasting, bursts] = gathered_;
  if (!passing.empty()) take_out_chance(passing, total);
  if (!passing.empty() && !lasting.empty()) limit_to_seen(total);
  if (!lasting.empty()) take_out_chance(lasting, total);
  if (!bursts.empty()) take_out_chance(bursts, total);
  const size_t effort = std::max(kEffort, 4 * requests.size());
  return {skew_of(likely_, total, effort), skew_of(least_, total, effort)};
}

double SkewMeter::as_seen(std::span<const Request> requests) {
  double total = 0;
  for (const Request& request : requests) {
    counts_.add(request.region, request.weight);
    total += request.weight;
  }
  return skew_of(counts_, total, 10 * kEffort);
}

}  // namespace hbplan
