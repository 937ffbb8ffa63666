// What the forecast shows: costly or uneven reads, troubles in the table's life, and a backfill that cannot
// load.
#include <algorithm>

#include "base/units.h"
#include "lint/checks.h"

namespace hbplan {
namespace {

// Full scans are found without a sample.
void check_read_costs(const Check& check, const Reads& reads) {
  for (const QueryCost& cost : reads.queries) {
    if (cost.kind == ReadKind::full_scan ||
        cost.rows_per_row() < check.threshold("wasteful-read", "rows_per_row"))
      continue;
    const Query& query = check.table.queries[cost.query];
    check.report({.rule = "wasteful-read",
                  .span = query.span,
                  .message = fmt::format("`{}` reads {} rows for each that it returns", query.name,
                                         format_count(cost.rows_per_row())),
                  .proof = {fmt::format("over {} it read {} and returned {:.1f} on average",
                                        format_count(cost.runs, "run"), format_count(cost.rows_read, "row"),
                                        cost.rows_returned)}});
  }
}

// Arguments are drawn from the writes, so where those are uneven this would only repeat it.
void check_read_skew(const Check& check, const Replay& replay, const ReadLoad& load) {
  constexpr double kRisk = 0.001;
  if (!load.is_traced && replay.diagnosis.verdict != Verdict::even) return;
  const size_t regions = load.by_region.size();
  const auto is_hot = [&](double skew, double draws) {
    return skew > check.threshold("read-hotspot", "skew") && skew > skew_by_chance(draws, regions, kRisk);
  };
  const bool always = is_hot(load.total, load.draws);
  // Queries' windows rest on few draws from few bursts of writes, so only a trace's are judged.
  if (!always && !(load.is_traced && is_hot(load.typical_window, load.draws / ReadLoad::kWindows))) return;
  const double skew = always ? load.total : load.typical_window;
  const std::string where =
      always ? fmt::format("region {}", std::ranges::max_element(load.by_region) - load.by_region.begin() + 1)
             : "one region at a time";
  check.report({.rule = "read-hotspot",
                .span = check.table.row_key.span,
                .message = fmt::format("{} takes {} of all reads, {:.1f} times the mean", where,
                                       format_percent(skew / static_cast<double>(regions)), skew)});
}

void check_life(const Check& check, const Scale& scale, const TableLife& life) {
  const Table& table = check.table;
  const std::string when =
      scale.writes_per_day ? "after " + format_duration(scale.span_ms) : "after the sample";
  const LifeRegion& stuck = *std::ranges::max_element(life.regions, {}, [](const LifeRegion& region) {
    return region.obstacle != SplitObstacle::none ? region.bytes : 0;
  });
  if (stuck.obstacle != SplitObstacle::none &&
      stuck.bytes > static_cast<double>(table.options.number("MAX_FILESIZE"))) {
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
  if (!replay.is_generated) check_read_costs(check, forecast.reads);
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
