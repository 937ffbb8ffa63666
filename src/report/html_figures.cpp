#include "report/html_figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/expect.h"
#include "base/units.h"

namespace hbplan {
namespace {

constexpr size_t kMostBytesDrawn = 40, kMostLabels = 16;

View draw_part(const KeyFigure::Part& part) {
  constexpr std::array kClasses{"field", "fixed", "derived"};
  std::vector<View> boxes;
  for (size_t i = 0; i < std::min(part.size, kMostBytesDrawn); ++i) {
    const bool is_known = i < part.bytes.size();
    const char byte = is_known ? part.bytes[i] : ' ';
    boxes.push_back(View()
                        .set("glyph", byte > ' ' && byte < '\x7F' ? std::string(1, byte) : "")
                        .set("hex", is_known ? fmt::format("{:02X}", static_cast<unsigned char>(byte)) : ""));
  }
  return View()
      .set("name", part.name)
      .set("width", part.width)
      .set("kind", kClasses[static_cast<size_t>(part.kind)])
      .set("bytes", std::move(boxes))
      .flag("cut", part.size > kMostBytesDrawn);
}

// The steps of the legend.
int shade(const HeatmapFigure::Cell& cell, double limit) {
  if (cell.is_hot) return cell.ratio > 4 * limit ? 5 : cell.ratio > 2 * limit ? 4 : 3;
  return cell.share == 0 ? 0 : cell.ratio < 0.5 ? 1 : 2;
}

std::string tooltip(const HeatmapFigure& map, const HeatmapFigure::Cell& cell) {
  if (cell.share == 0) return "no " + map.noun;
  const std::string who = cell.is_hot && map.regions_per_row > 1
                              ? fmt::format("; region {}, from {}, has", cell.busiest + 1, cell.busiest_start)
                              : ",";
  return fmt::format("{} of {}{} {:.1f}× the mean", format_percent(cell.share), map.noun, who, cell.ratio);
}

std::vector<View> draw_rows(const HeatmapFigure& map) {
  const auto draw_cell = [&](const HeatmapFigure::Cell& cell) {
    return View().set("shade", std::to_string(shade(cell, map.limit))).set("tip", tooltip(map, cell));
  };
  double longest = 2;
  for (const HeatmapFigure::Row& row : map.rows) longest = std::max(longest, row.whole_run.ratio);
  const size_t count = map.rows.size();
  const size_t label_step = count > 2 * kMostLabels ? (count + kMostLabels - 1) / kMostLabels : 1;

  std::vector<View> rows;
  for (const HeatmapFigure::Row& row : map.rows) {
    std::vector<View> cells;
    for (const HeatmapFigure::Cell& cell : row.cells) cells.push_back(draw_cell(cell));
    const std::string name = row.end - row.first > 1 ? fmt::format("Regions {} to {}", row.first + 1, row.end)
                                                     : fmt::format("Region {}", row.end);
    rows.push_back(draw_cell(row.whole_run)
                       .set("range", fmt::format("{}: {} up to {}", name, row.start, row.stop))
                       .set("number", rows.size() % label_step == 0 ? std::to_string(row.first + 1) : "")
                       .set("start", row.start)
                       .set("bar", fmt::format("{:.1f}", 100 * row.whole_run.ratio / longest))
                       .set("mean", fmt::format("{:.1f}", 100 / longest))
                       .set("cells", std::move(cells)));
  }
  return rows;
}

View draw(const KeyFigure& key) {
  std::vector<View> parts;
  for (const KeyFigure::Part& part : key.parts) parts.push_back(draw_part(part));
  return View().set("key", {View().set("parts", std::move(parts)).flag("has_example", key.has_example)});
}

View draw(const HeatmapFigure& map) {
  expect(!map.rows.empty() && map.times.size() == map.rows[0].cells.size() + 1);
  std::vector<View> times;
  for (size_t i = 1; i < map.times.size(); ++i)
    times.push_back(View().set("when", fmt::format("{} to {}", map.times[i - 1], map.times[i])));
  const auto is_short = [&](const HeatmapFigure::Row& row) {
    return row.start.size() <= map.rows[0].start.size();
  };
  const size_t count = map.rows.size();
  View view;
  view.set("noun", map.noun)
      .set("rows", draw_rows(map))
      .set("times", std::move(times))
      .set("from", map.times.front())
      .set("to", map.times.back())
      .set("density", count > 2 * kMostLabels ? "dense"
                      : count > kMostLabels   ? "close"
                                              : "roomy")
      .flag("short_keys", std::ranges::all_of(map.rows, is_short))
      .set("band", map.regions_per_row > 1 ? format_count(map.regions_per_row) : "")
      .set("limit", fmt::format("{:g}", map.limit))
      .set("limit2", fmt::format("{:g}", 2 * map.limit))
      .set("limit4", fmt::format("{:g}", 4 * map.limit));
  return View().set("heatmap", {std::move(view)});
}

View draw(const FamilyFigure& bar) {
  std::vector<View> shares;
  for (const auto& [name, bytes] :
       {std::pair{"key", bar.key}, {"names", bar.names}, {"values", bar.values}, {"overhead", bar.overhead}})
    shares.push_back(View().set("name", name).set("bytes", std::to_string(bytes)));
  return View().set("family_bytes", {View().set("family", bar.family).set("shares", std::move(shares))});
}

}  // namespace

View figure_view(const Figure& figure) {
  return std::visit([](const auto& kind) { return draw(kind); }, figure);
}

}  // namespace hbplan
