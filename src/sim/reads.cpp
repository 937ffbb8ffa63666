#include "sim/reads.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.h"
#include "base/random.h"
#include "sim/query_runner.h"

namespace hbplan {
namespace {

// Work is counted in rows visited. Each query gets its part of the budget, and a few runs at least.
constexpr double kBudget = 4e6;
constexpr int64_t kLeastRuns = 8;
constexpr int64_t kMostRuns = 12'000;

double sum_of(const std::vector<double>& loads) { return std::accumulate(loads.begin(), loads.end(), 0.0); }

double skew_of(const std::vector<double>& loads) {
  const double total = sum_of(loads);
  return total > 0 ? std::ranges::max(loads) * static_cast<double>(loads.size()) / total : 0;
}

struct Measured {
  QueryCost cost;
  struct Request {
    uint32_t region, window;
  };
  std::vector<Request> requests;
};

Measured measure_query(QueryRunner runner, const Excerpt& excerpt, size_t regions, Random random,
                       double budget) {
  const std::vector<Excerpt::Entry>& entries = excerpt.entries();
  Measured measured{{.kind = runner.plan().kind}};
  QueryCost& cost = measured.cost;
  std::vector<double> by_region(regions);
  for (int64_t tries = 0; tries < kMostRuns && (cost.runs < kLeastRuns || runner.work() < budget); ++tries) {
    const Excerpt::Entry& drawn = entries[random.below(entries.size())];
    const std::optional<QueryRun> run = runner.run(drawn);
    if (!run) continue;
    ++cost.runs;
    cost.requests += static_cast<double>(run->requests.size());
    cost.regions += static_cast<double>(run->regions);
    cost.rows_read += run->rows_read;
    cost.rows_returned += run->rows_returned;
    cost.blocks += run->blocks;
    const auto window =
        static_cast<uint32_t>(window_of(drawn.arrival, entries.front().arrival, entries.back().arrival));
    for (const uint32_t region : run->requests) {
      measured.requests.push_back({region, window});
      ++by_region[region];
    }
  }
  for (double* sum : {&cost.requests, &cost.regions, &cost.rows_read, &cost.rows_returned, &cost.blocks}) {
    *sum /= static_cast<double>(std::max<int64_t>(cost.runs, 1));
  }
  cost.skew = skew_of(by_region);
  return measured;
}

}  // namespace

size_t window_of(int64_t instant, int64_t first, int64_t last) {
  const auto since = [first](int64_t time) { return static_cast<double>(time) - static_cast<double>(first); };
  return static_cast<size_t>(
      std::clamp<double>(since(instant) / (since(last) + 1) * ReadLoad::kWindows, 0, ReadLoad::kWindows - 1));
}

void ReadLoad::add(size_t region, size_t window, double requests) {
  by_region[region] += requests;
  by_window[region * kWindows + window] += requests;
}

void ReadLoad::finish() {
  total = skew_of(by_region);
  std::vector<double> skews;
  for (size_t window = 0; window < kWindows; ++window) {
    std::vector<double> loads;
    for (size_t region = 0; region < by_region.size(); ++region) loads.push_back(at(region, window));
    // In a quiet window a few reads would pass for a hotspot.
    if (4 * kWindows * sum_of(loads) > sum_of(by_region)) skews.push_back(skew_of(loads));
  }
  std::ranges::sort(skews);
  typical_window = skews.empty() ? total : skews[skews.size() / 2];
  worst_window = skews.empty() ? total : skews.back();
}

Reads measure_reads(const Table& table, const RegionMap& regions, const Excerpt& excerpt, uint64_t seed,
                    size_t threads) {
  if (table.queries.empty() || excerpt.entries().empty()) return {};
  const LiveRows rows(table, excerpt);
  std::vector<Measured> measured(table.queries.size());
  parallel_for(measured.size(), threads, [&](size_t query) {
    measured[query] = measure_query({table, table.queries[query], regions, excerpt, rows}, excerpt,
                                    regions.size(), Random(seed + query),
                                    kBudget / static_cast<double>(std::max<size_t>(measured.size(), 2)));
    measured[query].cost.query = query;
  });

  Reads reads;
  ReadLoad load(regions.size());
  double requests = 0;
  double variance = 0;
  for (const auto& [cost, landed] : measured) {
    if (cost.runs == 0) continue;
    reads.queries.push_back(cost);
    const double each = table.queries[cost.query].per_second.value_or(1) / static_cast<double>(cost.runs);
    for (const auto [region, window] : landed) load.add(region, window, each);
    requests += each * static_cast<double>(landed.size());
    variance += each * each * static_cast<double>(landed.size());
  }
  if (requests == 0) return reads;
  load.draws = std::min(requests * requests / variance, static_cast<double>(excerpt.entries().size()));
  load.finish();
  reads.load = std::move(load);
  return reads;
}

}  // namespace hbplan
