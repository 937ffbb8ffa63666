#include "report/sections/growth.h"

#include <algorithm>

#include "base/expect.h"
#include "base/units.h"

namespace hbplan {
namespace {

std::string describe_scale(const Review& review, const Scale& scale, size_t servers) {
  const std::string load = scale.writes_per_day
                               ? fmt::format("{} writes a day for {}", format_count(*scale.writes_per_day),
                                             format_duration(scale.span_ms))
                               : "the sample as it is";
  return fmt::format(
      "{}, on {}{}; {}", load, review.table.cluster.region_servers ? "" : "an assumed ",
      format_count(servers, "server"),
      scale.weight() < 1.05
          ? "every write is modelled"
          : fmt::format(
                "modelled on {}, scaled up {} times", format_count(scale.modelled_writes, "record"),
                scale.weight() < 10 ? fmt::format("{:.1f}", scale.weight()) : format_count(scale.weight())));
}

std::string describe_regions(const TableLife& life) {
  std::string text = life.splits.empty() ? fmt::format("{} throughout", format_count(life.regions.size()))
                                         : fmt::format("{} at first, {} at the end; the first split after {}",
                                                       format_count(life.timeline.front().regions),
                                                       format_count(life.regions.size()),
                                                       format_duration(life.splits.front().elapsed_ms));
  const auto stuck = std::ranges::count_if(
      life.regions, [](const LifeRegion& region) { return region.obstacle != SplitObstacle::none; });
  const auto emptied = std::ranges::count(life.regions, true, &LifeRegion::emptied);
  if (stuck > 0) text += fmt::format("; {} cannot split", format_count(stuck));
  if (emptied > 0) text += fmt::format("; {} left empty", format_count(emptied));
  return text + "; " + format_count(life.timeline.back().files, "store file");
}

std::string describe_flushes(const TableLife& life) {
  const FlushCounts& flushes = life.flushes;
  std::vector<std::string> causes;
  for (const auto& [count, cause] : {std::pair{flushes.size, "by size"},
                                     {flushes.age, "by age"},
                                     {flushes.memory, "by memory pressure"},
                                     {flushes.split, "at splits"}}) {
    if (count > 0) causes.push_back(fmt::format("{} {}", format_count(count), cause));
  }
  return causes.empty() ? "none"
                        : fmt::format("{}; {} each", join(causes, ", "),
                                      format_bytes(life.flush_bytes / static_cast<double>(flushes.total())));
}

void add_timeline(const TableLife& life, Section& section) {
  constexpr size_t kSteps = 6;
  const size_t last = life.timeline.size() - 1;
  if (last < kSteps) return;
  DataTable table{{{"after"}, {"regions"}, {"store files"}, {"on disk, with cells not yet compacted away"}}};
  for (size_t step = 1; step <= kSteps; ++step) {
    const LifeMoment& moment = life.timeline[step * last / kSteps];
    table.rows.push_back({format_duration(moment.elapsed_ms), format_count(moment.regions),
                          format_count(moment.files), format_bytes(moment.bytes)});
  }
  section.add(std::move(table));
}

DataTable servers_table(const Forecast& forecast) {
  using Cell = DataTable::Cell;
  DataTable table{
      {{"server"}, {"regions"}, {"writes"}, {"reads"}, {"regions at the end"}, {"writes"}, {"on disk"}}};
  table.legend = "one placement of the many that the balancer could choose: round robin";
  for (const ServerLoad& server : forecast.servers) {
    table.rows.push_back(
        {std::to_string(table.rows.size() + 1), format_count(server.regions), Cell::of_share(server.writes),
         forecast.reads.load ? Cell::of_share(server.reads) : "", format_count(server.final_regions),
         Cell::of_share(server.final_writes), format_bytes(server.final_bytes)});
  }
  return table;
}

}  // namespace

void add_growth(const Review& review, bool detail, Document& document) {
  expect(review.replay && review.replay->forecast);
  const Forecast& forecast = *review.replay->forecast;
  Section& section = document.add_section("Growth over time");
  section.wraps_subtitle = true;
  if (!forecast.life) {
    section.subtitle = "left out, because the sample is too small to stand for this volume";
    return;
  }
  const TableLife& life = *forecast.life;
  section.subtitle = describe_scale(review, *forecast.scale, forecast.servers.size());
  if (forecast.scale->is_cut_short)
    section.item(
        "note",
        "this stops early, because the sample is too small to stand for a longer time at this volume");
  section.item("regions", describe_regions(life));
  section.item("flushes", describe_flushes(life));
  section.item("written", fmt::format("WAL {}, flushes {}, compactions {}{}", format_bytes(life.wal_bytes),
                                      format_bytes(life.flush_bytes), format_bytes(life.compaction_bytes),
                                      life.flush_bytes > 0 ? fmt::format("; write amplification {:.1f}",
                                                                         life.write_amplification())
                                                           : ""));
  if (!detail) return;
  section.item("store files", fmt::format("at most {} in one family of one region; {}", life.most_files,
                                          format_count(life.compactions, "compaction")));
  if (!review.table.cluster.heap) section.item("note", "with no `cluster.heap`, memory pressure is left out");
  add_timeline(life, section);
  section.add(servers_table(forecast));
}

}  // namespace hbplan
