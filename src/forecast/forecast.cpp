#include "forecast/forecast.h"

#include <algorithm>
#include <numeric>

#include "base/expect.h"
#include "base/parallel.h"
#include "plan/server_skew.h"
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
  model.splits = input.plan.regions.boundaries();
  model.servers = server_count(table);
  model.batch = static_cast<double>(table.workload.batch.value_or(1));
  model.seed = input.seed;
  if (!table.workload.time && !declared_writes_per_day(table)) model.flush.max_age_ms = 0;
  for (size_t i = 0; i < model.families.size(); ++i) {
    const Stored::Family& family = input.stored.families[i];
    if (input.plan.estimate) {
      model.families[i].disk_ratio = input.plan.estimate->families[i].disk_ratio;
    } else if (family.cell_bytes > 0) {
      model.families[i].disk_ratio = family.scalable_bytes() / static_cast<double>(family.cell_bytes);
    }
  }
  return model;
}

// What the sample stores, and how that grows.
SampleSize size_of(const ForecastInput& input) {
  SampleSize size{static_cast<double>(input.stored.rows)};
  for (const Stored::Family& family : input.stored.families) size.bytes += family.scalable_bytes();
  const std::optional<Estimate>& estimate = input.plan.estimate;
  if (!estimate) return size;
  size.bytes = estimate->bytes / estimate->writes * static_cast<double>(input.excerpt.writes());
  const Workload& workload = input.table.workload;
  const bool is_wide =
      std::ranges::any_of(input.table.families, [](const Family& f) { return f.qualifier.has_value(); });
  if (workload.writes == Writes::insert || (is_wide && workload.rows <= 0)) return size;
  if (workload.rows > 0 || estimate->rows_level_off) {
    size.most_rows = estimate->rows;
  } else if (estimate->rows / estimate->writes <
             0.9 * size.rows / static_cast<double>(input.excerpt.writes())) {
    size.rows_per_write = estimate->rows / estimate->writes;
  }
  return size;
}

std::vector<ServerLoad> server_loads(const ForecastInput& input, size_t count, const Forecast& forecast) {
  std::vector<ServerLoad> servers(count);
  const double writes = sum_of(input.writes);
  const std::optional<ReadLoad>& load = forecast.reads.load;
  const double reads = load ? sum_of(load->by_region) : 0;
  for (size_t region = 0; region < input.plan.regions.size(); ++region) {
    ServerLoad& server = servers[region % count];
    ++server.regions;
    server.writes += static_cast<double>(input.writes[region]) / writes;
    if (reads > 0) server.reads += load->by_region[region] / reads;
  }
  if (!forecast.life) return servers;
  // The growth model has too few writes to give each server's share, so the last tenth of the excerpt is
  // routed to the final regions.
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
  // A table that is mostly read by gets is advised to use ROW_INDEX_V1, which came with HBase 1.4.
  const bool has_row_index = table.hbase >= HBaseVersion{1, 4};
  return {table.workload.access ? table.workload.access == Access::hot : all > writes,
          2 * gets > all && has_row_index};
}

}  // namespace

Forecast make_forecast(const ForecastInput& input) {
  expect(input.writes.size() == input.plan.regions.size());
  expect(input.stored.families.size() == input.table.families.size());
  const Table& table = input.table;
  const TableModel model = model_of(input);
  const SampleSize size = size_of(input);

  Forecast forecast{.excerpt_share = input.excerpt.share()};
  const std::array<std::function<void()>, 3> jobs{
      [&] { forecast.reads = measure_reads(table, input.plan, input.excerpt, input.seed, input.threads); },
      [&] {
        forecast.scale = choose_scale(table, model, input.excerpt, size);
        if (forecast.scale)
          forecast.life = simulate_life(model, scale_excerpt(input.excerpt, size, *forecast.scale).history);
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
