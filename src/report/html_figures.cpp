#include "report/html_figures.h"

#include "base/units.h"
#include "key/part_traits.h"
#include "report/sections/heatmap.h"

namespace hbplan {
namespace {

constexpr size_t kMostBytesDrawn = 40;

View draw_part(std::string name, std::string width, std::string kind, ByteView bytes, bool is_known) {
  std::vector<View> boxes;
  for (const char byte : bytes.substr(0, kMostBytesDrawn)) {
    const bool is_visible = byte > ' ' && byte < '\x7F';
    boxes.push_back(View()
                        .set("glyph", is_known && is_visible ? std::string(1, byte) : "")
                        .set("hex", is_known ? fmt::format("{:02X}", static_cast<unsigned char>(byte)) : ""));
  }
  return View()
      .set("name", std::move(name))
      .set("width", std::move(width))
      .set("kind", std::move(kind))
      .set("bytes", std::move(boxes))
      .flag("cut", bytes.size() > kMostBytesDrawn);
}

std::string describe_width(const Width& width) {
  if (width.is_fixed()) return format_count(width.least, "byte");
  return width.most ? "up to " + format_count(*width.most, "byte") : "any width";
}

View draw_key(const Review& review) {
  const RowKey& key = review.table.row_key;
  const bool has_example = review.replay && !review.replay->first_key.empty();
  std::vector<View> parts;
  for (size_t i = 0; i < key.parts.size(); ++i) {
    const KeyPart& part = key.parts[i];
    const Width width = width_of(part, review.table.fields);
    if (i > 0 && !key.separator.empty()) parts.push_back(draw_part("", "", "fixed", key.separator, true));
    const Bytes bytes =
        has_example ? review.replay->first_key[i] : Bytes(std::min(width.typical, kMostBytesDrawn + 1), ' ');
    parts.push_back(draw_part(describe(part, review.table.fields), describe_width(width),
                              part.as<FieldPart>() != nullptr     ? "field"
                              : part.as<LiteralPart>() != nullptr ? "fixed"
                                                                  : "derived",
                              bytes, has_example));
  }
  return View().set("parts", std::move(parts)).flag("has_example", has_example);
}

std::vector<View> draw_families(const Review& review) {
  std::vector<View> bars;
  for (size_t i = 0; i < review.table.families.size(); ++i) {
    const auto& parts = review.replay->stored->families[i].parts;
    if (parts.total() == 0) continue;
    std::vector<View> shares;
    for (const auto& [name, bytes] : {std::pair{"key", parts.key},
                                      {"names", parts.names},
                                      {"values", parts.values},
                                      {"overhead", parts.overhead}})
      shares.push_back(View().set("name", name).set("bytes", std::to_string(bytes)));
    bars.push_back(View().set("family", review.table.families[i].name).set("shares", std::move(shares)));
  }
  return bars;
}

}  // namespace

void add_figures(const Review& review, std::string_view title, View& section) {
  if (title == "Row key") section.set("key", {draw_key(review)});
  if (title == "Writes") section.set("heatmap", {draw_writes(review)});
  if (title == "Reads" && review.replay->forecast->reads.load) section.set("heatmap", {draw_reads(review)});
  if (title == "Storage") section.set("families", draw_families(review));
}

std::vector<View> headline_figures(const Review& review) {
  std::vector<View> figures;
  const auto add = [&](std::string value, std::string name) {
    figures.push_back(View().set("value", std::move(value)).set("name", std::move(name)));
  };
  if (!review.replay) return figures;
  const Replay& replay = *review.replay;
  add(format_count(replay.totals.records), replay.is_generated ? "generated records" : "records replayed");
  add(format_count(review.plan.regions.size()), review.plan.regions.size() == 1 ? "region" : "regions");
  if (review.plan.regions.size() > 1)
    add(fmt::format("{:.2f}×", replay.spread.peak),
        fmt::format("peak server skew, without random variation (an error from {:g})", replay.limits.error));
  if (replay.stored) add(format_count(replay.stored->rows), "rows stored");
  if (replay.forecast && review.plan.estimate)
    add(format_bytes(review.plan.estimate->replicated_bytes), "forecast on disk, with replication");
  return figures;
}

}  // namespace hbplan
