#include "sim/backfill_commands.h"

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

}  // namespace

void add_backfill_commands(const Table& table, const Excerpt& excerpt, BackfillPlan& plan) {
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
  if (!std::ranges::all_of(excerpt.entries(), fits_in_tsv, &Excerpt::Entry::key))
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

}  // namespace hbplan
