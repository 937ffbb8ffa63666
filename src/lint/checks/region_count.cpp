#include "plan/region_count.h"

#include "base/units.h"
#include "lint/checks.h"
#include "lint/region_budget.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

void check_too_many(const Check& check, double regions) {
  const RegionLoad load = region_load(check.table, regions);
  std::optional<Finding> finding = find_overload(load, check.rules);
  if (!finding) return;
  finding->span = check.table.splits.span;
  check.report(std::move(*finding));
}

void check_bulk_load(const Check& check, double regions) {
  const Table& table = check.table;
  if (!table.workload.backfill) return;
  const double bytes = table.workload.backfill->rows * CellLayout(table).estimate().bytes;
  const auto limit = static_cast<double>(std::max(table.options.number("MAX_FILESIZE"), kMiB));
  if (bytes / regions <= limit * check.threshold("bulk-load-too-few-regions", "times_max_filesize")) return;
  check.report({.rule = "bulk-load-too-few-regions",
                .span = table.splits.span,
                .message = fmt::format("a backfill of about {} gets only {}, one for each region",
                                       format_bytes(bytes), format_count(regions, "reducer")),
                .proof = {fmt::format(
                    "that is {} each before compression; at {} a region it calls for about {}",
                    format_bytes(bytes / regions), format_bytes(limit), format_count(bytes / limit))}});
}

void check_too_small(const Check& check, double regions, double bytes) {
  const double floor = check.threshold("tiny-regions", "per_server") *
                       static_cast<double>(check.table.cluster.region_servers.value_or(16));
  if (regions <= floor || bytes / regions >= check.threshold("tiny-regions", "megabytes") * kMiB) return;
  check.report({.rule = "tiny-regions",
                .span = check.table.splits.span,
                .message = fmt::format("{} is too many for about {} of data", format_count(regions, "region"),
                                       format_bytes(bytes)),
                .proof = {fmt::format("each will hold {} before compression, and a region can hold {}",
                                      format_bytes(bytes / regions),
                                      format_bytes(check.table.options.number("MAX_FILESIZE")))}});
}

}  // namespace

void check_region_count(const Check& check) {
  const Table& table = check.table;
  if (!check.plan.is_known() && !table.splits.regions) return;
  if (table.splits.kind == Splits::Kind::planned && !table.splits.regions) return;
  const auto regions =
      static_cast<double>(check.plan.is_known() ? check.plan.regions.size() : *table.splits.regions);
  check_too_many(check, regions);
  check_bulk_load(check, regions);
  const std::optional<double> rows = expected_rows(table);
  if (!rows) return;
  const double bytes = *rows * CellLayout(table).estimate().bytes;
  check_too_small(check, regions, bytes);
  if (regions == 1 && bytes >= check.threshold("no-presplit", "gigabytes") * kGiB) {
    check.report({.rule = "no-presplit",
                  .span = table.splits.span,
                  .message = fmt::format(
                      "about {} will be written into a table that starts as one region, on one server",
                      format_bytes(bytes))});
  }
}

}  // namespace hbplan
