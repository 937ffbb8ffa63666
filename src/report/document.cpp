#include "report/document.h"

#include <algorithm>

#include "base/expect.h"
#include "base/text.h"
#include "base/units.h"

namespace hbplan {

DataTable::Cell DataTable::Cell::of_share(double share) {
  Cell cell(format_percent(share));
  cell.share = share;
  return cell;
}

DataTable DataTable::with_sketch() const {
  DataTable table = *this;
  if (!sketch) return table;
  expect(sketch->rows.size() == rows.size() && legend.empty());
  table.columns.push_back({sketch->axis, Align::left});
  for (size_t i = 0; i < rows.size(); ++i) table.rows[i].emplace_back(sketch->rows[i]);
  table.legend = sketch->legend;
  table.sketch.reset();
  return table;
}

std::vector<size_t> DataTable::filled_columns() const {
  std::vector<size_t> filled;
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto has_text = [&](const std::vector<Cell>& row) { return !row[i].text.empty(); };
    if (!columns[i].title.empty() || std::ranges::any_of(rows, has_text)) filled.push_back(i);
  }
  return filled;
}

Section& Section::item(std::string name, std::string text, bool is_nested) {
  if (blocks.empty() || !std::holds_alternative<ItemList>(blocks.back())) blocks.emplace_back(ItemList());
  std::get<ItemList>(blocks.back()).items.push_back({std::move(name), std::move(text), is_nested});
  return *this;
}

Section& Section::add(Block block) {
  if (const auto* table = std::get_if<DataTable>(&block)) {
    for (const std::vector<DataTable::Cell>& row : table->rows) expect(row.size() == table->columns.size());
  }
  blocks.push_back(std::move(block));
  return *this;
}

Section& Document::add_section(std::string title, std::string subtitle) {
  return sections.emplace_back(Section{std::move(title), std::move(subtitle)});
}

std::string name_verdict(Verdict::Kind verdict) { return to_upper(name_of(verdict)); }

}  // namespace hbplan
