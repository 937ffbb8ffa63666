// Each modelled write stands for `weight` real ones, which arrive evenly since the region's previous
// modelled write. So a year of hourly flushes needs only a few hundred modelled writes a region.
#include "storage/life.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/expect.h"
#include "storage/region_model.h"

namespace hbplan {
namespace {

// The write rates that decide memory pressure are taken afresh this many times.
constexpr size_t kPeriods = 16;
constexpr int64_t kMostSweeps = 366;
constexpr int64_t kMostMoments = 61;
// HBase looks for stores to compact this often.
constexpr int64_t kSweepMs = 10'000 * kSecondMs;
constexpr size_t kRegionSplitLimit = 1000;

class Simulation {
 public:
  Simulation(const TableModel& table, const History& history)
      : table_(table),
        history_(history),
        context_{table, {}, Random(table.seed)},
        servers_(table.servers),
        start_(history.writes.front().time) {
    context_.families.reserve(table.families.size());
    for (const FamilyModel& family : table.families) {
      context_.families.emplace_back(history, family, table.flush.compressed_pointers);
    }
    for (size_t i = 0; i <= table.splits.size(); ++i) {
      add_region({RegionModel(context_, i == 0 ? std::string() : table.splits[i - 1], i % table.servers)});
    }
  }

  TableLife run() {
    const std::vector<Write>& writes = history_.writes;
    const int64_t end = writes.back().time;
    const int64_t sweep_every = std::max(kSweepMs, (end - start_) / kMostSweeps);
    const int64_t note_every = std::max<int64_t>(1, (end - start_) / (kMostMoments - 1));
    const size_t period = writes.size() / kPeriods + 1;
    int64_t next_sweep = start_ + sweep_every;
    int64_t next_note = start_ + note_every;
    note(start_);
    for (size_t i = 0; i < writes.size(); ++i) {
      if (i % period == 0) measure_rates(std::span(writes).subspan(i, std::min(period, writes.size() - i)));
      while (std::min(next_sweep, next_note) < writes[i].time) {
        if (next_sweep <= next_note) {
          sweep(std::exchange(next_sweep, next_sweep + sweep_every));
        } else {
          note(std::exchange(next_note, next_note + note_every));
        }
      }
      apply(i);
    }
    note(end);
    for (auto& [start, region] : regions_) context_.life.regions.push_back(region.model.close(end));
    return std::move(context_.life);
  }

 private:
  struct Region {
    RegionModel model;
    std::optional<double> clock;  // Of its last write.
    double share = 0;             // Of the writes of this period.
    double heap_rate = 0;         // Bytes a millisecond.
    double sequence = 0;
  };
  struct Server {
    size_t regions = 0;
    ServerLimits limits;
  };

  void add_region(Region region) {
    ++servers_[region.model.server()].regions;
    const std::string start = region.model.start();
    regions_.emplace(start, std::move(region));
  }

  Region& find(std::string_view row) { return std::prev(regions_.upper_bound(row))->second; }

  void measure_rates(std::span<const Write> writes) {
    const double per_ms =
        history_.weight / std::max(1.0, static_cast<double>(writes.back().time - writes.front().time));
    std::vector<double> wal_rates(servers_.size());
    for (auto& [start, region] : regions_) region.share = region.heap_rate = 0;
    for (const Write& write : writes) {
      Region& region = find(write.row);
      region.share += 1.0 / static_cast<double>(writes.size());
      for (const Cell& cell : write.cells) {
        region.heap_rate += per_ms * static_cast<double>(cell.heap_size(table_.flush.compressed_pointers));
        wal_rates[region.model.server()] += per_ms * static_cast<double>(cell.wal_size());
      }
    }
    if (!table_.flush.server_bytes) return;
    const double memory = *table_.flush.server_bytes;
    // A server keeps 32 WALs of 128 MiB, or twice its memstore if that is more.
    const double wal_room = std::max(32.0 * 128 * kMiB, 2 * memory);
    std::vector<std::vector<double>> peaks(servers_.size());
    for (const auto& [start, region] : regions_) {
      const size_t server = region.model.server();
      if (region.heap_rate == 0) continue;
      ServerLimits& limits = servers_[server].limits;
      if (table_.writes_wal && writes.back().time > writes.front().time)
        limits.age_ms = wal_room / wal_rates[server];
      const double age =
          table_.flush.max_age_ms > 0 ? static_cast<double>(table_.flush.max_age_ms) : INFINITY;
      peaks[server].push_back(std::min(table_.flush.size, region.heap_rate * std::min(age, limits.age_ms)));
    }
    for (size_t i = 0; i < servers_.size(); ++i)
      servers_[i].limits.heap = flush_size_under_pressure(peaks[i], memory);
  }

  void log(const Write& write, Region& region) {
    // WAL entries per write. The writes of one batch to one region share an entry, so this is the chance that
    // a batch reaches the region, divided by the mean number of writes that it has for the region.
    const double share = std::clamp(region.share, 1e-9, 1.0);
    const double entries = (1 - std::pow(1 - share, table_.batch)) / (share * table_.batch);
    region.sequence += entries * history_.weight;
    double bytes = entries * wal_entry_overhead(table_.name.size(), region.sequence,
                                                static_cast<double>(write.cells.size()) / entries);
    for (const Cell& cell : write.cells) bytes += static_cast<double>(cell.wal_size());
    context_.life.wal_bytes += bytes * history_.weight;
  }

  void apply(size_t number) {
    const Write& write = history_.writes[number];
    Region* region = &find(write.row);
    if (table_.writes_wal) log(write, *region);
    const auto now = static_cast<double>(write.time);
    double clock =
        region->clock.value_or(static_cast<double>(history_.writes[number - (number > 0 ? 1 : 0)].time));
    const double spacing = (now - clock) / history_.weight;
    for (double copies = history_.weight; copies > 0;) {
      if (!region->model.pour(number, copies, clock, spacing, servers_[region->model.server()].limits))
        continue;
      region->clock = clock;
      settle(*region, static_cast<int64_t>(clock));
      region = &find(write.row);
    }
    region->clock = now;
  }

  // After a flush, a split that is due goes before a compaction.
  void settle(Region& region, int64_t now) {
    if (!try_split(region, now) && region.model.compact(now)) try_split(region, now);
  }

  bool try_split(Region& region, int64_t now) {
    const size_t server = region.model.server();
    if (servers_[server].regions >= kRegionSplitLimit) return false;
    const std::string_view point = region.model.split_point(servers_[server].regions);
    if (point.empty()) return false;
    context_.life.splits.push_back({now - start_, std::string(point)});
    region.share /= 2;
    Region upper{region.model.split(point, now), region.clock, region.share, 0, region.sequence};
    const auto emptiest = std::ranges::min_element(servers_, {}, &Server::regions);
    if (emptiest->regions < servers_[server].regions) upper.model.move_to(emptiest - servers_.begin());
    add_region(std::move(upper));
    return true;
  }

  // What a region server checks periodically: old edits to flush, and stores to compact. This matters for
  // regions that take no writes.
  void sweep(int64_t now) {
    for (auto& [start, region] : regions_) {
      const ServerLimits& limits = servers_[region.model.server()].limits;
      if (const auto flushed = region.model.flush_if_old(static_cast<double>(now), limits)) {
        // Otherwise its next write would be spread over time that is already flushed.
        region.clock = std::max(region.clock, flushed);
        settle(region, now);
      } else if (region.model.compact(now)) {
        try_split(region, now);
      }
    }
  }

  void note(int64_t now) {
    LifeMoment moment{now - start_, regions_.size()};
    for (const auto& [start, region] : regions_) {
      const LifeRegion summary = region.model.summary();
      moment.files += summary.files;
      moment.bytes += summary.bytes;
    }
    context_.life.timeline.push_back(moment);
  }

  const TableModel& table_;
  const History& history_;
  LifeContext context_;
  std::vector<Server> servers_;
  std::map<std::string, Region, std::less<>> regions_;
  int64_t start_;
};

}  // namespace

TableLife simulate_life(const TableModel& table, const History& history) {
  expect(!history.writes.empty() && table.servers > 0);
  TableLife life = Simulation(table, history).run();
  std::ranges::stable_sort(life.splits, {}, &LifeSplit::elapsed_ms);
  return life;
}

}  // namespace hbplan
