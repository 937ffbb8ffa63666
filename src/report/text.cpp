#include "report/text.h"

#include <array>

#include "base/text.h"
#include "report/findings_text.h"

namespace hbplan {
namespace {

struct TextBlocks {
  Page& page;

  void operator()(const ItemList& list) const {
    for (const ItemList::Item& item : list.items)
      page.item((item.is_nested ? "  " : "") + item.name, item.text);
  }

  void operator()(const BulletList& list) const {
    for (const std::string& bullet : list.bullets) page.add("  - ").wrapped(bullet);
  }

  void operator()(const CodeBlock& code) const {
    for (const std::string& line : code.lines) page.line(line);
  }

  void operator()(const DataTable& given) const {
    const DataTable table = given.with_sketch();
    std::vector<std::vector<std::string>> rows(1);
    std::string alignment;
    for (const DataTable::Column& column : table.columns) {
      rows[0].push_back(column.title);
      alignment += column.align == DataTable::Align::right ? 'r' : 'l';
    }
    for (const std::vector<DataTable::Cell>& row : table.rows) {
      rows.emplace_back();
      for (const DataTable::Cell& cell : row) rows.back().push_back(cell.text);
    }
    page.table(rows, alignment);
    if (!table.legend.empty()) page.line("  " + table.legend, Style::dim);
    (*this)(table.notes);
  }
};

void write_summary(const Summary& summary, const Findings& findings, Page& page) {
  constexpr std::array kVerdictStyles{Style::good, Style::error, Style::warning};
  constexpr std::array kEmphasisStyles{Style::plain, Style::bold, Style::good};
  page.add(summary.table + ": ", Style::bold);
  if (summary.verdict) {
    page.add(name_verdict(*summary.verdict), kVerdictStyles[static_cast<size_t>(*summary.verdict)])
        .add(fmt::format(", {}. ", count_findings(findings)));
  }
  page.wrapped(summary.sentence, kEmphasisStyles[static_cast<size_t>(summary.emphasis)]);
  if (!summary.basis.empty()) page.line(summary.basis, Style::dim);
}

void write_section(const Section& section, Page& page) {
  const auto& [title, subtitle, wraps_subtitle, undrawn_figures, blocks] = section;
  if (!page.text().empty()) page.gap();
  page.add(title, Style::bold).add(subtitle.empty() ? "" : ": ");
  if (wraps_subtitle) {
    page.wrapped(subtitle);
  } else {
    page.line(subtitle);
  }
  // A blank line sets a table apart from the blocks around it.
  const auto is_table = [](const Block& block) { return std::holds_alternative<DataTable>(block); };
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (i > 0 && (is_table(blocks[i - 1]) || is_table(blocks[i]))) page.gap();
    std::visit(TextBlocks{page}, blocks[i]);
  }
}

void write_creation(const TableCreation& creation, Page& page) {
  page.heading("Create the table");
  for (const std::string_view line : split(creation.script, '\n')) page.add("  ").line(line);
  if (!creation.splits_file.empty())
    page.item("splits", fmt::format("`hbplan splits SPEC -o {}` writes them", creation.splits_file));
}

}  // namespace

void write_document(const Document& document, Page& page) {
  const auto& [summary, findings, sections, creation, disclaimer] = document;
  if (summary) write_summary(*summary, findings, page);
  if (summary && !findings.empty()) page.line();
  write_findings(findings, page);
  for (const Section& section : sections) write_section(section, page);
  if (creation) write_creation(*creation, page);
  if (!disclaimer.empty()) page.gap().line(disclaimer, Style::dim);
}

}  // namespace hbplan
