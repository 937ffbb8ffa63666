#include "base/units.h"
#include "lint/checks.h"
#include "lint/region_budget.h"
#include "storage/settings.h"

namespace hbplan {
namespace {

void check_too_many(const Check& check, double regions) {
  const RegionLoad load = region_load(check.table, regions);
  std::optional<Finding> finding = find_overload(load, check.rules);
  if (!finding) return;
  finding->span = check.table.splits.span;
  check.report(std::move(*finding));
}

void check_bulk_load(const Check& check, double regions, const Estimate& estimate) {
  const Table& table = check.table;
  // A job that is told how many files to make has that many reducers, whatever the regions.
  if (!table.workload.backfill || table.workload.backfill->files) return;
  const double bytes = estimate.cell_bytes * std::min(1.0, table.workload.backfill->rows / estimate.writes);
  const double limit = max_file_size(table);
  if (bytes / regions <= limit * check.threshold("bulk-load-too-few-regions", "times_max_filesize")) return;
  check.report({.rule = "bulk-load-too-few-regions",
                .span = table.splits.span,
                .message = fmt::format("the backfill gets only {}, one for each region",
                                       format_count(regions, "reducer")),
                .proof = {fmt::format(
                    "each sorts about {} before compression; at {} a region it calls for about {}",
                    format_bytes(bytes / regions), format_bytes(limit), format_count(bytes / limit))}});
}

// Regions that are too few leave servers idle until they have split.
void check_too_few(const Check& check, double regions, const std::optional<Estimate>& estimate) {
  const Table& table = check.table;
  const double per_day = table.workload.rows_per_day.value_or(0);
  const auto servers = static_cast<double>(table.cluster.region_servers.value_or(regions > 1 ? 1 : 2));
  const bool is_busy =
      2 * regions <= servers && per_day / regions >= check.threshold("no-presplit", "writes_per_day");
  const bool is_large =
      regions == 1 && estimate && estimate->cell_bytes >= check.threshold("no-presplit", "gigabytes") * kGiB;
  if (!is_busy && !is_large) return;
  const std::string start = regions == 1 ? "one region" : format_count(regions, "region");
  const std::string place = table.cluster.region_servers
                                ? fmt::format("{} of {}", regions == 1 ? "one" : format_count(regions),
                                              format_count(servers, "server"))
                                : "one server";
  Finding finding{.rule = "no-presplit",
                  .span = table.splits.span,
                  .message = fmt::format("{} go into a table that starts as {}, on {}",
                                         is_busy ? format_count(per_day, "write") + " a day"
                                                 : "about " + format_bytes(estimate->bytes) + " will",
                                         start, place)};
  if (is_busy)
    finding.proof = {fmt::format("until it has split, {} takes {}",
                                 regions == 1 ? "that server" : "each of those",
                                 name_rate(per_day / regions))};
  else if (estimate->bytes < estimate->cell_bytes)
    finding.proof = {fmt::format("that is {} before compression", format_bytes(estimate->cell_bytes))};
  check.report(std::move(finding));
}

void check_too_small(const Check& check, double regions, const Estimate& estimate) {
  const double floor = check.threshold("tiny-regions", "per_server") *
                       static_cast<double>(check.table.cluster.region_servers.value_or(16));
  if (regions <= floor ||
      estimate.cell_bytes / regions >= check.threshold("tiny-regions", "megabytes") * kMiB)
    return;
  check.report({.rule = "tiny-regions",
                .span = check.table.splits.span,
                .message = fmt::format("{} is too many for about {} on disk", format_count(regions, "region"),
                                       format_bytes(estimate.bytes)),
                .proof = {fmt::format("each will hold {}, and a region can hold {}",
                                      format_bytes(estimate.bytes / regions),
                                      format_bytes(max_file_size(check.table)))}});
}

}  // namespace

void check_region_count(const Check& check) {
  const Table& table = check.table;
  if (!check.plan.is_known() && !table.splits.regions) return;
  if (table.splits.kind == Splits::Kind::planned && !table.splits.regions) return;
  const auto regions =
      static_cast<double>(check.plan.is_known() ? check.plan.regions.size() : *table.splits.regions);
  check_too_many(check, regions);
  const std::optional<Estimate>& estimate = check.plan.estimate;
  check_too_few(check, regions, estimate);
  if (!estimate) return;
  check_bulk_load(check, regions, *estimate);
  check_too_small(check, regions, *estimate);
}

}  // namespace hbplan
