#include "forecast/reads.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.h"
#include "base/random.h"
#include "estimate/places.h"
#include "forecast/query_runner.h"
#include "spread/skew_meter.h"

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
  struct Landing {
    uint32_t region, window;
    uint32_t write;  // The one that gave the arguments.
    bool is_where_written;
  };
  std::vector<Landing> landings;
};

// Calls `note` with each run, and the place of the write that gave its arguments.
template <typename Note>
RowsRead run_many(QueryRunner& runner, const Excerpt& excerpt, Random random, double budget,
                  const Note& note) {
  const std::vector<Excerpt::Entry>& entries = excerpt.entries();
  const double most_work = runner.work() + budget;
  RowsRead sum;
  int64_t runs = 0;
  for (int64_t tries = 0; tries < kMostRuns && (runs < kLeastRuns || runner.work() < most_work); ++tries) {
    const size_t write = random.below(entries.size());
    const std::optional<QueryRun> run = runner.run(entries[write]);
    if (!run) continue;
    ++runs;
    sum.read += run->rows_read;
    sum.returned += run->rows_returned;
    sum.blocks += run->blocks;
    note(*run, write);
  }
  const auto count = static_cast<double>(std::max<int64_t>(runs, 1));
  return {sum.read / count, sum.returned / count, sum.blocks / count};
}

Measured measure_query(QueryRunner& runner, const Excerpt& excerpt, const RegionMap& regions, Random random,
                       double budget) {
  const std::vector<Excerpt::Entry>& entries = excerpt.entries();
  Measured measured{{.kind = runner.plan().kind}};
  QueryCost& cost = measured.cost;
  std::vector<double> by_region(regions.size());
  cost.in_sample = run_many(runner, excerpt, random, budget, [&](const QueryRun& run, size_t write) {
    ++cost.runs;
    cost.requests += static_cast<double>(run.requests.size());
    cost.regions += static_cast<double>(run.regions);
    const size_t window = window_of(entries[write].arrival, entries.front().arrival, entries.back().arrival);
    const size_t home = regions.locate(entries[write].key);
    for (const uint32_t region : run.requests) {
      measured.landings.push_back(
          {region, static_cast<uint32_t>(window), static_cast<uint32_t>(write), region == home});
      ++by_region[region];
    }
  });
  cost.requests /= static_cast<double>(std::max<int64_t>(cost.runs, 1));
  cost.regions /= static_cast<double>(std::max<int64_t>(cost.runs, 1));
  cost.skew = skew_of(by_region);
  return measured;
}

// Runs the query again, with each row of the sample standing for those that the declared volume adds beside
// it.
void measure_at_volume(const Table& table, const Estimate& estimate, const Excerpt& excerpt,
                       QueryRunner& runner, Random random, double budget, QueryCost& cost) {
  const Query& query = table.queries[cost.query];
  const PlaceFields row(table, estimate.motions);
  std::vector<FieldId> narrowing = query.equals;
  std::erase_if(narrowing, [&](FieldId id) { return std::ranges::count(runner.plan().filters, id) > 0; });
  const double days = std::ranges::max(estimate.families, {}, &Estimate::Family::days).days;
  const double periods = periods_sampled(table, excerpt, row);
  const double longer = row.has_periods() ? row.periods_in(days) / periods : 1;
  const bool names_period = row.has_periods() && std::erase(narrowing, *row.clock) > 0;
  const double times = estimate.rows / estimate.sample_rows / (names_period ? longer : 1);
  cost.grows_with_history =
      row.clock && !names_period && !query.range && !query.limit && !runner.plan().is_get();
  cost.at_volume = cost.in_sample;
  if (runner.plan().is_get()) return;
  const Growth growth(table, excerpt, estimate, narrowing);
  const auto is_given = [&](FieldId id) { return std::ranges::count(narrowing, id) > 0; };
  const bool has_row_each_period =
      row.has_periods() && !names_period && std::ranges::all_of(row.steady, is_given);
  // If the sample spans few periods, such as days, a query's range lies inside the drawn row's period and
  // covers only part of it.
  const double covered = query.range == row.clock ? std::min(1.0, kRangeShare * periods) : 1;
  runner.scale_up([&](size_t write) -> QueryRunner::Copies {
    if (has_row_each_period && growth.keeps_share(write)) return {std::max(1.0, longer * covered), longer};
    return {1, growth.of(write, times)};
  });
  cost.at_volume = run_many(runner, excerpt, random, budget / 2, [](const QueryRun&, size_t) {});
}

// The peak server skew of reads. A request to the region where its record was written counts as evenly
// spread: any skew there is the skew of the writes, which has its own finding.
double peak_of(const Table& table, std::span<const Measured> queries, size_t writes, size_t regions) {
  std::vector<Request> requests;
  double evenly = 0;
  for (const auto& [cost, landings] : queries) {
    const double each = table.queries[cost.query].per_second.value_or(1) / static_cast<double>(cost.runs);
    for (const Measured::Landing& landing : landings) {
      if (landing.is_where_written) {
        evenly += each;
      } else if (each > 0) {
        requests.push_back({0, landing.region, landing.write, static_cast<float>(each)});
      }
    }
  }
  const std::vector<Draw> draws(writes);
  return SkewMeter(draws, regions, server_count(table)).measure(requests, {}, evenly).shown();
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

void ReadLoad::finish(size_t servers) {
  server_skew = Placements(by_region.size(), servers).skew(by_region);
  total = skew_of(by_region);
  std::vector<double> skews;
  for (size_t window = 0; window < kWindows; ++window) {
    std::vector<double> loads;
    for (size_t region = 0; region < by_region.size(); ++region) loads.push_back(at(region, window));
    // Quiet windows are left out, because a few reads there would look like a hotspot.
    if (4 * kWindows * sum_of(loads) > sum_of(by_region)) skews.push_back(skew_of(loads));
  }
  std::ranges::sort(skews);
  typical_window = skews.empty() ? total : skews[skews.size() / 2];
  worst_window = skews.empty() ? total : skews.back();
}

Reads measure_reads(const Table& table, const Plan& plan, const Excerpt& excerpt, uint64_t seed,
                    size_t threads) {
  if (table.queries.empty() || excerpt.entries().empty()) return {};
  const RegionMap& regions = plan.regions;
  const LiveRows rows(table, excerpt);
  const double budget = kBudget / static_cast<double>(std::max<size_t>(table.queries.size(), 2));
  std::vector<Measured> measured(table.queries.size());
  parallel_for(measured.size(), threads, [&](size_t query) {
    QueryRunner runner(table, table.queries[query], regions, excerpt, rows);
    measured[query] = measure_query(runner, excerpt, regions, Random(seed + query), budget);
    measured[query].cost.query = query;
    if (plan.estimate && plan.estimate->is_measured)
      measure_at_volume(table, *plan.estimate, excerpt, runner, Random(seed + query), budget,
                        measured[query].cost);
  });
  std::erase_if(measured, [](const Measured& each) { return each.cost.runs == 0; });

  Reads reads;
  ReadLoad load(regions.size());
  double requests = 0;
  double variance = 0;
  for (const auto& [cost, landings] : measured) {
    reads.queries.push_back(cost);
    const double each = table.queries[cost.query].per_second.value_or(1) / static_cast<double>(cost.runs);
    for (const Measured::Landing& landing : landings) load.add(landing.region, landing.window, each);
    requests += each * static_cast<double>(landings.size());
    variance += each * each * static_cast<double>(landings.size());
  }
  if (requests == 0) return reads;
  load.draws = std::min(requests * requests / variance, static_cast<double>(excerpt.entries().size()));
  load.finish(server_count(table));
  load.peak = std::min(load.server_skew, peak_of(table, measured, excerpt.entries().size(), regions.size()));
  if (std::ranges::all_of(table.queries, [](const Query& query) { return query.per_second.has_value(); }))
    load.per_second = requests;
  reads.load = std::move(load);
  return reads;
}

}  // namespace hbplan
