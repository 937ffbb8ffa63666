// Turns a document into the values that review.html.mustache names.
#include "report/html.h"

#include <array>

#include "base/expect.h"
#include "base/resources.h"
#include "base/template.h"
#include "base/text.h"
#include "base/units.h"
#include "report/findings_text.h"
#include "report/html_figures.h"
#include "report/markup.h"

namespace hbplan {
namespace {

constexpr size_t kMostOpenRows = 24;
constexpr double kLeastShareDrawn = 0.0005;

View cell_view(const DataTable::Cell& cell, const DataTable::Column& column) {
  const bool has_bar = cell.share && (*cell.share == 0 || *cell.share >= kLeastShareDrawn);
  return View()
      .set("text", html_prose(cell.text))
      .flag("right", column.align == DataTable::Align::right)
      .set("share", has_bar ? format_percent(*cell.share) : "");
}

View table_view(const DataTable& table) {
  const std::vector<size_t> columns = table.filled_columns();
  std::vector<View> titles, rows;
  for (const size_t i : columns) titles.push_back(cell_view(table.columns[i].title, table.columns[i]));
  for (const std::vector<DataTable::Cell>& row : table.rows) {
    std::vector<View> cells;
    for (const size_t i : columns) cells.push_back(cell_view(row[i], table.columns[i]));
    rows.push_back(View().set("cells", std::move(cells)));
  }
  return View()
      .set("header", {View().set("cells", std::move(titles))})
      .set("rows", std::move(rows))
      .set("folded", table.rows.size() > kMostOpenRows ? format_count(table.rows.size(), "row") : "");
}

std::vector<View> prose_views(const std::vector<std::string>& sentences) {
  std::vector<View> views;
  for (const std::string& sentence : sentences) views.push_back(View().set("text", html_prose(sentence)));
  return views;
}

struct HtmlBlocks {
  std::vector<View>& views;

  void add(std::string name, View view) const {
    views.push_back(View().set(std::move(name), {std::move(view)}));
  }

  void operator()(const ItemList& list) const {
    std::vector<View> items;
    for (const ItemList::Item& item : list.items)
      items.push_back(View().set("name", html_prose(item.name)).set("text", html_prose(item.text)));
    if (!items.empty()) add("list", View().set("items", std::move(items)));
  }

  void operator()(const BulletList& list) const {
    add("bullets", View().set("items", prose_views(list.bullets)));
  }

  void operator()(const CodeBlock& code) const {
    add("code", View().set("text", printable_lines(code.lines)));
  }

  void operator()(const DataTable& table) const {
    add("table", table_view(table));
    if (!table.legend.empty()) views.push_back(View().set("remark", html_prose(table.legend)));
    (*this)(table.notes);
  }
};

View section_view(const Section& section, size_t number) {
  const auto& [title, subtitle, wraps_subtitle, figures, blocks] = section;
  std::vector<View> figure_views, block_views;
  for (const Figure& figure : figures) figure_views.push_back(figure_view(figure));
  for (const Block& block : blocks) std::visit(HtmlBlocks{block_views}, block);
  return View()
      .set("title", title)
      .set("id", fmt::format("s{}", number))
      .set("subtitle", html_prose(subtitle))
      .set("figures", std::move(figure_views))
      .set("blocks", std::move(block_views));
}

View finding_view(const Finding& finding) {
  Page excerpt(false);
  if (has_excerpt(finding)) write_excerpt(finding, excerpt);
  return View()
      .set("severity", std::string(name_of(finding.severity)))
      .set("rule", finding.rule)
      .set("message", html_prose(finding.message))
      .set("place", finding.span ? name_place(finding.span) : "")
      .set("excerpt", excerpt.text())
      .flag("has_proof", !finding.proof.empty())
      .set("proof", prose_views(finding.proof))
      .set("help", html_prose(finding.help));
}

View creation_view(const TableCreation& creation) {
  return View()
      .set("text", creation.script)
      .set("splits", creation.splits)
      .set("split_count", format_count(creation.split_count, "key"))
      .set("splits_file", creation.splits_file)
      .flag("is_long", creation.has_many_splits);
}

View summary_view(const Summary& summary, const Findings& findings) {
  std::vector<View> numbers;
  for (const Summary::KeyNumber& number : summary.numbers)
    numbers.push_back(View().set("value", number.value).set("name", number.name));
  View view;
  view.set("table_name", summary.table)
      .set("verdict", html_prose(summary.sentence))
      .set("basis", html_prose(summary.basis))
      .set("headlines", std::move(numbers));
  if (!summary.verdict) return view;
  constexpr std::array kBadges{"pass", "error", "warning"}, kMarks{"✓", "✕", "?"};
  const auto kind = static_cast<size_t>(*summary.verdict);
  return view.set("result", name_verdict(*summary.verdict))
      .set("badge", kBadges[kind])
      .set("mark", kMarks[kind])
      .set("counts", count_findings(findings));
}

}  // namespace

std::string to_html(const Document& document) {
  const auto& [summary, findings, sections, creation, disclaimer] = document;
  expect(summary.has_value());
  std::vector<View> finding_views, section_views;
  for (const Finding& finding : findings) finding_views.push_back(finding_view(finding));
  for (const Section& section : sections)
    section_views.push_back(section_view(section, section_views.size() + 1));
  View view = summary_view(*summary, findings);
  view.flag("has_findings", !findings.empty())
      .set("findings", std::move(finding_views))
      .set("sections", std::move(section_views))
      .set("disclaimer", disclaimer)
      .set("version", std::string(version()))
      .set("style", std::string(resource("src/report/review.css")))
      .set("script", std::string(resource("src/report/review.js")));
  view.flag("failed", document.summary && document.summary->verdict == Verdict::Kind::fail);
  if (creation) view.set("ddl", {creation_view(*creation)});
  return render("src/report/review.html.mustache", view, escape_html);
}

}  // namespace hbplan
