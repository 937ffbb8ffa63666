#include "plan/region_count.h"

#include "base/units.h"
#include "lint/checks.h"
#include "workload/cell_layout.h"

namespace hbplan {
namespace {

void check_too_many(const Check& check, double regions) {
  const Table& table = check.table;
  const std::optional<double> fit = regions_in_memstore(table);
  if (!table.cluster.region_servers) return;
  const double each = regions / static_cast<double>(*table.cluster.region_servers);
  Finding finding{.rule = "too-many-regions",
                  .span = table.splits.span,
                  .message = fmt::format(
                      "{} on {} is {} each, more than they can serve well", format_count(regions, "region"),
                      format_count(*table.cluster.region_servers, "server"), format_count(each))};
  if (fit && each > *fit * check.threshold("too-many-regions", "times_memstore_budget")) {
    const double budget = static_cast<double>(*table.cluster.heap) * table.cluster.memstore_fraction;
    finding.proof = {
        fmt::format("{} of memstore holds {} at their full flush size; here each memstore gets {}",
                    format_bytes(budget), format_count(*fit, "region"),
                    format_bytes(budget / each / static_cast<double>(table.families.size())))};
  }
  if (!finding.proof.empty() || each > check.threshold("too-many-regions", "per_server"))
    check.report(std::move(finding));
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
