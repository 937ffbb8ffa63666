#include "sim/backfill_plan.h"

#include <algorithm>

namespace hbplan {
namespace {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("_-.,:/=").find(c) != std::string_view::npos;
  };
  return std::ranges::all_of(text, is_plain) ? std::string(text)
                                             : "'" + replace_all(text, "'", "'\\''") + "'";
}

// ImportTsv has no escapes, and reads its lines as UTF-8.
bool fits_in_tsv(std::string_view text) {
  return printable(text) == text && text.find('\t') == std::string_view::npos;
}

void add_commands(const Table& table, const History& history, BackfillPlan& plan) {
  std::vector<std::string> columns{"HBASE_ROW_KEY"};
  std::vector<std::string> contents{"the finished row key"};
  if (table.workload.time) {
    columns.emplace_back("HBASE_TS_KEY");
    contents.push_back(fmt::format("{} in epoch milliseconds", table.fields[*table.workload.time].name));
  }
  std::string obstacle;
  const CellLayout layout(table);
  for (const CellLayout::Slot& slot : layout.slots()) {
    const Family& family = table.families[slot.family];
    columns.push_back(family.name + ":" + slot.name);
    contents.push_back(slot.name);
    if (family.qualifier) obstacle = "its column names come from the data";
    if (columns.back().find(',') != std::string::npos || !fits_in_tsv(columns.back()))
      obstacle = "a column's name cannot be listed";
  }
  if (layout.slots().empty()) obstacle = "it has no columns";
  if (!std::ranges::all_of(history.writes, fits_in_tsv, &Write::row))
    obstacle = "its row keys are not plain text";

  const std::string folder = "/tmp/hfiles/" + replace_all(table.name, ":", "_");
  if (obstacle.empty()) {
    plan.input = fmt::format("INPUT is tab-separated with no header: {}", join(contents, ", "));
    plan.commands.push_back(
        fmt::format("hbase org.apache.hadoop.hbase.mapreduce.ImportTsv {} -Dimporttsv.skip.bad.lines=false "
                    "-Dimporttsv.skip.empty.columns=true {} {} INPUT",
                    shell_word("-Dimporttsv.columns=" + join(columns, ",")),
                    shell_word("-Dimporttsv.bulk.output=" + folder), shell_word(table.name)));
  } else {
    plan.input = fmt::format(
        "ImportTsv cannot load this table, because {}: write the HFiles with HFileOutputFormat2", obstacle);
  }
  plan.commands.push_back(fmt::format(
      "hbase {} {} {}",
      table.hbase.major == 1 ? "org.apache.hadoop.hbase.mapreduce.LoadIncrementalHFiles" : "completebulkload",
      shell_word(folder), shell_word(table.name)));
}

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
  BackfillPlan plan{table.workload.backfill->rows};
  Scale scale = choose_scale_for(plan.rows, model, excerpt, size);
  scale.writes = plan.rows;
  const ScaledHistory scaled = scale_excerpt(table, excerpt, size, scale);
  if (!scale.is_cut_short) plan.online = model_online_load(model, scaled.history);
  plan.bulk = model_bulk_load(model, scaled.history, table.workload.backfill->files);
  choose(table, plan);
  add_cautions(table, plan);
  add_commands(table, scaled.history, plan);
  return plan;
}

}  // namespace hbplan
