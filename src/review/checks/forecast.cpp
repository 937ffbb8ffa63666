// What the forecast shows: costly or uneven reads, troubles in the table's life, and a backfill that cannot
// load.
#include <algorithm>
#include <numeric>

#include "base/units.h"
#include "review/replay_checks.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

void check_read_cost(const Check& check, const QueryCost& measured) {
  const Query& query = check.table.queries[measured.query];
  const RowsRead cost = measured.at_volume.value_or(measured.in_sample);
  const std::string rows = fmt::format(
      "{} it reads about {} and returns {}", measured.at_volume ? "at the declared volume" : "in the sample",
      format_count(cost.read, "row"), format_count(std::max(cost.returned, 1.0)));
  // Full scans, and ranges that narrow nothing, are found without a sample.
  const auto is_about_it = [&](const Finding& f) {
    return f.rule == "growing-read" && f.span.offset == query.span.offset;
  };
  if (const auto found = std::ranges::find_if(check.findings, is_about_it); found != check.findings.end())
    return found->proof.push_back(rows);
  if (measured.kind == ReadKind::full_scan) return;
  if (cost.per_row() >= check.threshold("wasteful-read", "rows_per_row")) {
    check.report({.rule = "wasteful-read",
                  .span = query.span,
                  .message = fmt::format("`{}` reads {} rows for each that it returns", query.name,
                                         format_count(cost.per_row())),
                  .proof = {rows}});
  } else if (measured.grows_with_history && cost.read >= check.threshold("growing-read", "rows")) {
    check.report({.rule = "growing-read",
                  .span = query.span,
                  .message = fmt::format(
                      "query `{}` has no range or limit, so it reads more as the table grows", query.name),
                  .proof = {rows + ", if values stay as busy as in the sample"}});
  }
}

void check_read_skew(const Check& check, const Replay& replay, const ReadLoad& load) {
  const Table& table = check.table;
  const SkewLimits limits = skew_limits(check.rules, "read-hotspot");
  // The queries' arguments are drawn from the writes. If the writes are hot, a finding on reads would only
  // repeat that.
  if (!limits.is_hot(load.peak) || (!load.is_traced && replay.spread.hotspot)) return;
  const double per_day = load.per_second.value_or(0) * kDayMs / kSecondMs;
  const auto busiest = std::ranges::max_element(load.by_region);
  const double of_region = *busiest / std::reduce(load.by_region.begin(), load.by_region.end());
  // The peak allows for random variation, but a server has at least what its busiest region has.
  const double share = std::clamp(load.peak * replay.spread.even_share, load.is_steady ? of_region : 0, 1.0);
  Finding finding{
      .rule = "read-hotspot",
      .span = table.row_key.span,
      .message =
          fmt::format("the busiest of {} takes {} of the reads, {:.1f} times its share{}",
                      name_servers(table, load.by_region.size()), format_percent(share),
                      share / replay.spread.even_share, per_day > 0 ? ": " + name_rate(per_day * share) : ""),
      .proof = {load.is_steady ? fmt::format("region {} takes {} of them",
                                             busiest - load.by_region.begin() + 1, format_percent(of_region))
                               : "they crowd into one place after another"}};
  // Without rates, the mix of queries is a guess.
  const bool is_quiet =
      load.per_second ? per_day < check.threshold("hot-range", "writes_per_day") : !load.is_traced;
  if (is_quiet || !limits.is_error(load.peak)) finding.severity = Severity::warning;
  check.report(std::move(finding));
}

void check_life(const Check& check, const Scale& scale, const TableLife& life) {
  const Table& table = check.table;
  const std::string when =
      scale.writes_per_day ? "after " + format_duration(scale.span_ms) : "after the sample";
  const LifeRegion& stuck = *std::ranges::max_element(life.regions, {}, [](const LifeRegion& region) {
    return region.obstacle != SplitObstacle::none ? region.bytes : 0;
  });
  if (stuck.obstacle != SplitObstacle::none && stuck.bytes > max_file_size(table)) {
    const bool is_row = stuck.obstacle == SplitObstacle::one_row;
    check.report({.rule = "unsplittable-region",
                  .span = table.row_key.span,
                  .message = fmt::format(
                      "{} a region holds {} and cannot split, because most of it is one {}", when,
                      format_bytes(stuck.bytes), is_row ? "row" : "prefix that the split policy keeps whole"),
                  .proof = {stuck.start.empty() ? "it is the first region"
                                                : fmt::format("it starts at `{}`",
                                                              abbreviate(to_string_binary(stuck.start)))},
                  .help = is_row ? "" : "lengthen the prefix, or remove the restriction"});
  }

  const auto emptied = static_cast<double>(std::ranges::count(life.regions, true, &LifeRegion::emptied));
  const Span ttl = table.families[0].attributes.span("TTL");
  if (ttl && !life.splits.empty() && !table.options.flag("NORMALIZATION_ENABLED") &&
      emptied >= check.threshold("expired-regions", "share") * static_cast<double>(life.regions.size())) {
    check.report(
        {.rule = "expired-regions",
         .span = ttl,
         .message = fmt::format("{} the TTL has emptied {} of {}, and no new key will reach them", when,
                                format_count(emptied), format_count(life.regions.size(), "region"))});
  }

  const FlushCounts& flushes = life.flushes;
  if (flushes.memory > 0 &&
      static_cast<double>(flushes.memory) >=
          check.threshold("memstore-pressure", "share_of_flushes") * static_cast<double>(flushes.total())) {
    check.report(
        {.rule = "memstore-pressure",
         .span = table.cluster.span,
         .message = fmt::format(
             "the servers' memory forces {} of flushes before a region is full",
             format_percent(static_cast<double>(flushes.memory) / static_cast<double>(flushes.total()))),
         .proof = {fmt::format("{} there are {}, and a flush writes {} on average", when,
                               format_count(life.regions.size(), "region"),
                               format_bytes(life.flush_bytes / static_cast<double>(flushes.total())))}});
  }
}

}  // namespace

void check_forecast(const Check& check, const Replay& replay) {
  if (!replay.forecast) return;
  const Forecast& forecast = *replay.forecast;
  // How many rows share a value is the generator's guess.
  for (const QueryCost& cost : forecast.reads.queries) {
    if (!replay.is_generated) check_read_cost(check, cost);
  }
  if (forecast.reads.load) check_read_skew(check, replay, *forecast.reads.load);
  if (forecast.life) check_life(check, *forecast.scale, *forecast.life);
  if (forecast.backfill && forecast.backfill->bulk.most_files > kMostBulkFiles) {
    check.report(
        {.rule = "too-many-bulk-files",
         .span = check.table.workload.backfill->span,
         .message = fmt::format(
             "a bulk load would be refused: one family of one region gets {} files, and the limit is {}",
             format_count(forecast.backfill->bulk.most_files), kMostBulkFiles)});
  }
}

}  // namespace hbplan
