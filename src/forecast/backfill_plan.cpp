#include "forecast/backfill_plan.h"

#include <algorithm>

#include "base/expect.h"
#include "forecast/backfill_commands.h"

namespace hbplan {
namespace {

void add_cautions(const Table& table, BackfillPlan& plan) {
  const BulkLoad& bulk = plan.bulk;
  const bool replicates = std::ranges::any_of(
      table.families, [](const Family& f) { return f.attributes.number("REPLICATION_SCOPE") > 0; });
  plan.cautions.emplace_back(replicates
                                 ? "this table is replicated, and peers get no bulk-loaded cell unless "
                                   "hbase.replication.bulkload.enabled is set"
                                 : "bulk-loaded cells skip the WAL, so replication misses them by default");
  if (bulk.reducer_skew > 2) {
    plan.cautions.push_back(fmt::format(
        "one reducer does {:.1f} times the mean work, and sets the job's time", bulk.reducer_skew));
  }
  if (bulk.oversized_regions > 0) {
    plan.cautions.push_back(fmt::format("{} will be over the size limit, and split after the load",
                                        format_count(bulk.oversized_regions, "region")));
  }
}

// A job and its staging folder are not worth it for what a client can send in minutes.
void choose(const Table& table, BackfillPlan& plan) {
  constexpr double kSmallLoad = 10.0 * kGiB;
  if (plan.online && plan.online->bytes() < kSmallLoad) {
    plan.reason = fmt::format("the servers write only {}, which is not worth a job",
                              format_bytes(plan.online->bytes()));
  } else if (plan.bulk.most_files > kMostBulkFiles) {
    plan.reason = fmt::format(
        "a bulk load would be refused, with {} files for one family of one region; with more regions it is "
        "the better way",
        format_count(plan.bulk.most_files));
  } else {
    plan.prefers_bulk = true;
    plan.reason = plan.online ? fmt::format("it writes {} against {}", format_bytes(plan.bulk.bytes()),
                                            format_bytes(plan.online->bytes()))
                              : "it writes each byte once";
    plan.reason += table.options.text("DURABILITY") == "SKIP_WAL" ? ", and spares the memstores"
                                                                  : ", and spares the WAL and the memstores";
  }
}

}  // namespace

BackfillPlan plan_backfill(const Table& table, const TableModel& model, const Excerpt& excerpt,
                           SampleSize size) {
  expect(table.workload.backfill && !excerpt.entries().empty());
  BackfillPlan plan{table.workload.backfill->rows};
  Scale scale = choose_scale_for(plan.rows, model, excerpt, size);
  scale.writes = plan.rows;
  const ScaledHistory scaled = scale_excerpt(excerpt, size, scale);
  if (!scale.is_cut_short) plan.online = model_online_load(model, scaled.history);
  plan.bulk = model_bulk_load(model, scaled.history, table.workload.backfill->files);
  choose(table, plan);
  add_cautions(table, plan);
  add_backfill_commands(table, excerpt, plan);
  return plan;
}

}  // namespace hbplan
