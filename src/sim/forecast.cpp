#include "sim/forecast.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

constexpr double kDaySeconds = 86400;

template <typename Numbers>
double sum_of(const Numbers& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

TableModel model_of(const ForecastInput& input) {
  const Table& table = input.table;
  TableModel model = table_model(table);
  model.splits = input.regions.boundaries();
  model.servers = table.cluster.region_servers.value_or(kAssumedServers);
  model.batch = static_cast<double>(table.workload.batch.value_or(1));
  model.seed = input.seed;
  if (!table.workload.time && !declared_writes_per_day(table)) model.flush.max_age_ms = 0;
  for (size_t i = 0; i < model.families.size(); ++i) {
    const Stored::Family& family = input.stored.families[i];
    if (family.cell_bytes > 0)
      model.families[i].disk_ratio = family.scalable_bytes() / static_cast<double>(family.cell_bytes);
  }
  return model;
}

std::optional<DiskOutlook> disk_outlook(const ForecastInput& input) {
  const Workload& workload = input.table.workload;
  const std::optional<double> per_day = declared_writes_per_day(input.table);
  if (!per_day && !workload.backfill) return std::nullopt;
  DiskOutlook disk{.is_steady = per_day.has_value()};
  if (per_day && workload.rows <= 0) disk.days = days_to_simulate(input.table);
  for (size_t i = 0; i < input.table.families.size(); ++i) {
    const Family& family = input.table.families[i];
    const RetentionRules rules = retention_rules(family);
    const double bytes = input.stored.families[i].scalable_bytes();
    const double per_write = bytes / static_cast<double>(input.excerpt.writes());
    FamilyOutlook& outlook = disk.families.emplace_back(FamilyOutlook{per_write * per_day.value_or(0)});
    if (per_day && rules.ttl_ms > 0 && rules.min_versions == 0) {
      outlook.steady_bytes = outlook.bytes_per_day * static_cast<double>(rules.ttl_ms) / kDayMs;
    }
    const double loaded = workload.backfill ? workload.backfill->rows * per_write : 0;
    const double written = outlook.steady_bytes.value_or(outlook.bytes_per_day * disk.days.value_or(0));
    outlook.bytes = workload.rows > 0 ? *workload.rows * bytes /
                                            static_cast<double>(std::max<int64_t>(input.stored.rows, 1))
                                      : written + loaded;
    const int64_t copies = family.attributes.number("DFS_REPLICATION");
    disk.bytes += outlook.bytes;
    disk.replicated_bytes +=
        outlook.bytes * static_cast<double>(copies > 0 ? copies : input.table.cluster.replication);
    disk.is_steady = disk.is_steady && outlook.steady_bytes;
  }
  return disk;
}

std::vector<ServerLoad> server_loads(const ForecastInput& input, size_t count, const Forecast& forecast) {
  std::vector<ServerLoad> servers(count);
  const double writes = sum_of(input.writes);
  const std::optional<ReadLoad>& load = forecast.reads.load;
  const double reads = load ? sum_of(load->by_region) : 0;
  for (size_t region = 0; region < input.regions.size(); ++region) {
    ServerLoad& server = servers[region % count];
    ++server.regions;
    server.writes += static_cast<double>(input.writes[region]) / writes;
    if (reads > 0) server.reads += load->by_region[region] / reads;
  }
  if (!forecast.life) return servers;
  // The life's few writes would blur this, so all of the excerpt's are routed again.
  std::vector<Bytes> starts;
  for (const LifeRegion& region : forecast.life->regions) {
    starts.push_back(region.start);
    ++servers[region.server].final_regions;
    servers[region.server].final_bytes += region.bytes;
  }
  const RegionMap final_regions(std::move(starts));
  const std::span entries(input.excerpt.entries());
  const auto recent = entries.last((entries.size() + 9) / 10);
  for (const Excerpt::Entry& entry : recent) {
    servers[forecast.life->regions[final_regions.locate(entry.key)].server].final_writes +=
        1 / static_cast<double>(recent.size());
  }
  return servers;
}

ReadMix read_mix(const ForecastInput& input, const Reads& reads) {
  const Table& table = input.table;
  double all = 0;
  double gets = 0;
  double writes = declared_writes_per_day(table).value_or(0) / kDaySeconds;
  for (const QueryCost& cost : reads.queries) {
    const double rate = table.queries[cost.query].per_second.value_or(0);
    all += rate;
    if (cost.kind == ReadKind::get || cost.kind == ReadKind::multi_get) gets += rate;
  }
  if (input.traced_reads) {
    all = input.traced_reads->draws;
    gets = static_cast<double>(input.traced_gets);
    writes = static_cast<double>(input.excerpt.writes());
  }
  return {table.workload.access ? table.workload.access == Access::hot : all > writes, 2 * gets > all};
}

}  // namespace

Forecast make_forecast(const ForecastInput& input) {
  const Table& table = input.table;
  const TableModel model = model_of(input);
  SampleSize size{static_cast<double>(input.stored.rows)};
  for (const Stored::Family& family : input.stored.families) size.bytes += family.scalable_bytes();

  Forecast forecast{.excerpt_share = input.excerpt.share(), .disk = disk_outlook(input)};
  const std::array<std::function<void()>, 3> jobs{
      [&] { forecast.reads = measure_reads(table, input.regions, input.excerpt, input.seed, input.threads); },
      [&] {
        forecast.scale = choose_scale(table, model, input.excerpt, size);
        if (forecast.scale)
          forecast.life =
              simulate_life(model, scale_excerpt(table, input.excerpt, size, *forecast.scale).history);
      },
      [&] {
        if (table.workload.backfill && !input.excerpt.entries().empty())
          forecast.backfill = plan_backfill(table, model, input.excerpt, size);
      }};
  parallel_for(jobs.size(), input.threads, [&](size_t job) { jobs[job](); });

  if (input.traced_reads) forecast.reads.load = input.traced_reads;
  forecast.servers = server_loads(input, model.servers, forecast);
  for (const Stored::Family& family : input.stored.families) {
    std::optional<CodecAdvice>& advice = forecast.codecs.emplace_back();
    if (!family.codec_sizes) continue;
    // A small sample's files are mostly trailer, which a real table's are not.
    advice = recommend_codec(family.codec_sizes->scaled(1, -static_cast<double>(family.fixed_bytes)),
                             read_mix(input, forecast.reads));
  }
  return forecast;
}

}  // namespace hbplan
