// Each function gives whole paragraphs, each with a blank line before it.
#include "report/markdown.h"

#include <algorithm>

#include "base/expect.h"
#include "base/resources.h"
#include "base/text.h"
#include "base/units.h"
#include "report/findings_text.h"
#include "report/markup.h"

namespace hbplan {
namespace {

// GitHub takes 65,536 characters.
constexpr size_t kMostCommentBytes = 60'000, kMostCommentFindings = 20;

std::string fenced(std::string_view code, std::string_view language) {
  return fmt::format("\n{0}{1}\n{2}\n{0}\n", fence_for(code), language, code);
}

std::string folded(std::string_view title, std::string_view body) {
  return fmt::format("\n<details><summary><b>{}</b></summary>\n{}\n</details>\n", escape_html(title), body);
}

struct MarkdownBlocks {
  std::string operator()(const ItemList& list) const {
    std::string text = list.items.empty() ? "" : "\n";
    for (const ItemList::Item& item : list.items) {
      const std::string_view name = trim(item.name);  // Bold type cannot start with a blank.
      text += name.empty() ? "  <br>" : fmt::format("- **{}:** ", markdown_prose(name));
      text += markdown_prose(item.text) + "\n";
    }
    return text;
  }

  std::string operator()(const BulletList& list) const {
    std::string text = "\n";
    for (const std::string& bullet : list.bullets) text += fmt::format("- {}\n", markdown_prose(bullet));
    return text;
  }

  std::string operator()(const CodeBlock& code) const { return fenced(printable_lines(code.lines), ""); }

  std::string operator()(const DataTable& given) const {
    const DataTable table = given.with_sketch();
    const std::vector<size_t> columns = table.filled_columns();
    std::string text = "\n|", rule = "|";
    for (const size_t i : columns) {
      text += fmt::format(" {} |", markdown_prose(table.columns[i].title));
      rule += table.columns[i].align == DataTable::Align::right ? "--:|" : ":--|";
    }
    text += "\n" + rule + "\n";
    for (const std::vector<DataTable::Cell>& row : table.rows) {
      for (const size_t i : columns) text += fmt::format("| {} ", markdown_prose(row[i].text));
      text += "|\n";
    }
    if (!table.legend.empty()) text += fmt::format("\n<sub>{}</sub>\n", markdown_prose(table.legend));
    return text + (*this)(table.notes);
  }
};

std::string markdown_of(const Summary& summary, const Findings& findings) {
  std::string text = "## " + escape_markdown(summary.table);
  if (summary.verdict)
    text += fmt::format(": {}, {}", name_verdict(*summary.verdict), count_findings(findings));
  text += fmt::format("\n\n{}\n", markdown_prose(summary.sentence));
  if (!summary.basis.empty()) text += fmt::format("\n<sub>{}</sub>\n", markdown_prose(summary.basis));
  return text;
}

std::string markdown_of(const Finding& finding) {
  std::string text =
      fmt::format("\n**{}: {}**<br>\n`{}`{}\n\n", name_of(finding.severity), markdown_prose(finding.message),
                  finding.rule, finding.span ? " at " + escape_markdown(name_place(finding.span)) : "");
  for (const std::string& proof : finding.proof) text += fmt::format("- Proof: {}\n", markdown_prose(proof));
  if (!finding.help.empty()) text += fmt::format("- **Fix:** {}\n", markdown_prose(finding.help));
  return text;
}

std::string markdown_of(const Section& section) {
  const auto& [title, subtitle, wraps_subtitle, undrawn_figures, blocks] = section;
  std::string body =
      subtitle.empty() ? "" : fmt::format("\n**{}:** {}\n", escape_markdown(title), markdown_prose(subtitle));
  for (const Block& block : blocks) body += std::visit(MarkdownBlocks(), block);
  return folded(title, body);
}

std::string markdown_of(const TableCreation& creation) {
  std::string body = fenced(creation.script, "ruby");
  if (!creation.splits_file.empty()) {
    body += fmt::format("\n`hbplan splits SPEC -o {}` writes its {}.\n", creation.splits_file,
                        format_count(creation.split_count, "key"));
  }
  return folded("Create the table", body);
}

std::string markdown_of(const Document& document, size_t most_findings, bool has_sections) {
  const auto& [summary, findings, sections, creation, disclaimer] = document;
  expect(summary.has_value());
  std::string text = markdown_of(*summary, findings);
  const size_t shown = std::min(findings.size(), most_findings);
  for (size_t i = 0; i < shown; ++i) text += markdown_of(findings[i]);
  if (shown < findings.size()) {
    text += fmt::format("\nAnd {}, which `hbplan review` lists.\n",
                        format_count(findings.size() - shown, "more finding"));
  }
  if (has_sections) {
    for (const Section& section : sections) text += markdown_of(section);
    if (creation) text += markdown_of(*creation);
  } else {
    text += "\nThe rest is too long for a comment: `--format html` has it all.\n";
  }
  return text + fmt::format("\n<sub>hbplan {}.{}</sub>\n", version(),
                            disclaimer.empty() ? "" : " " + escape_markdown(disclaimer));
}

}  // namespace

std::string to_markdown(const Document& document) { return markdown_of(document, SIZE_MAX, true); }

std::string to_markdown_comment(const Document& document) {
  std::string text = markdown_of(document, kMostCommentFindings, true);
  for (size_t findings = kMostCommentFindings; text.size() > kMostCommentBytes; findings /= 2) {
    text = markdown_of(document, findings, false);
    if (findings == 0) break;
  }
  return text;
}

}  // namespace hbplan
