#include "report/html.h"

#include <algorithm>
#include <array>

#include "base/resources.h"
#include "base/units.h"
#include "ddl/refusals.h"
#include "ddl/write_shell.h"
#include "report/findings_text.h"
#include "report/html_figures.h"
#include "report/markup.h"
#include "spec/splits_file.h"

namespace hbplan {
namespace {

// GitHub takes 65,536 characters.
constexpr size_t kMostCommentBytes = 60'000, kMostCommentFindings = 20;
constexpr size_t kMostInlineSplits = 64, kMostOpenRows = 24;
constexpr std::string_view kSplitsFile = "splits.txt";

View table_view(const Page::Block& table, const Escape& prose) {
  std::vector<View> rows;
  for (const std::vector<std::string>& row : table.rows) {
    std::vector<View> cells;
    for (size_t i = 0; i < row.size(); ++i) {
      if (std::all_of(table.rows.begin(), table.rows.end(), [&](const auto& r) { return r[i].empty(); }))
        continue;
      const std::string& text = row[i];
      const bool is_share = text.ends_with('%') && parse_number(text.substr(0, text.size() - 1));
      cells.push_back(View()
                          .set("text", prose(text))
                          .flag("right", table.alignment[i] == 'r')
                          .set("share", is_share ? text : ""));
    }
    rows.push_back(View().set("cells", std::move(cells)));
  }
  const size_t count = rows.size() - 1;
  return View()
      .set("header", {rows[0]})
      .set("rows", std::vector<View>(rows.begin() + 1, rows.end()))
      .set("folded", count > kMostOpenRows ? format_count(count, "row") : "");
}

View code_view(std::string text) {
  while (text.ends_with('\n')) text.pop_back();
  return View().set("fence", fence_for(text)).set("text", std::move(text));
}

View block_view(const Page::Block& block, const Escape& prose) {
  std::vector<View> items;
  std::vector<std::string> lines;
  for (const std::vector<std::string>& row : block.rows) {
    if (block.kind == Page::Block::Kind::items)
      items.push_back(View().set("name", prose(trim(row[0]))).set("text", prose(row[1])));
    if (block.kind == Page::Block::Kind::code) lines.push_back(printable(row[0]));
  }
  View view;
  switch (block.kind) {
    case Page::Block::Kind::remark: return view.set("remark", prose(block.rows[0][0]));
    case Page::Block::Kind::items: return view.set("list", {View().set("items", std::move(items))});
    case Page::Block::Kind::table: return view.set("table", {table_view(block, prose)});
    case Page::Block::Kind::code: break;
  }
  return view.set("code", {code_view(join(lines, "\n"))});
}

std::vector<View> section_views(const Review& review, const TextOptions& options, const Escape& prose) {
  Page page(false);
  write_sections(review, options, page);
  std::vector<View> views;
  for (const Page::Section& section : page.outline()) {
    std::vector<View> blocks;
    for (const Page::Block& block : section.blocks) blocks.push_back(block_view(block, prose));
    views.push_back(View()
                        .set("title", section.title)
                        .set("heading", escape_html(section.title))
                        .set("id", fmt::format("s{}", views.size() + 1))
                        .set("subtitle", prose(section.subtitle))
                        .set("blocks", std::move(blocks)));
    if (options.has_figures) add_figures(review, section.title, views.back());
  }
  return views;
}

View finding_view(const Finding& finding, const Escape& prose) {
  std::vector<View> proof;
  for (const std::string& line : finding.proof) proof.push_back(View().set("text", prose(line)));
  Page excerpt(false);
  const Span& span = finding.span;
  if (span) write_excerpt(finding, excerpt);
  const std::string_view lines = excerpt.text();
  return View()
      .set("severity", std::string(name_of(finding.severity)))
      .set("rule", finding.rule)
      .set("message", prose(finding.message))
      .set("place", span ? fmt::format("{}:{}:{}", span.file->path(), span.line(), span.column()) : "")
      .set("excerpt", std::string(lines.substr(lines.find('\n') + 1)))  // Without its blank first line.
      .flag("has_proof", !proof.empty())
      .set("proof", std::move(proof))
      .set("help", prose(finding.help));
}

// None for a table that HBase would refuse.
std::vector<View> ddl_view(const Review& review) {
  Findings refusals;
  check_refusals(review.table, refusals);
  if (!refusals.empty() || !review.plan.is_known()) return {};
  const std::vector<Bytes>& splits = review.plan.regions.boundaries();
  const bool is_long = splits.size() > kMostInlineSplits;
  const bool needs_file = is_long && review.table.splits.kind != Splits::Kind::algorithm;
  return {code_view(write_shell_ddl(review.table, splits, needs_file ? kSplitsFile : ""))
              .set("splits", write_splits_file(splits))
              .set("split_count", format_count(splits.size(), "key"))
              .set("splits_file", needs_file ? std::string(kSplitsFile) : "")
              .flag("is_long", is_long)};
}

View verdict_view(const Review& review, size_t most_findings, const Escape& prose) {
  std::vector<View> findings;
  for (const Finding& finding : review.findings) {
    if (findings.size() < most_findings) findings.push_back(finding_view(finding, prose));
  }
  constexpr std::array kBadges{"pass", "error", "warning"}, kMarks{"✓", "✕", "?"};
  const auto kind = static_cast<size_t>(review.verdict.kind);
  const size_t more = review.findings.size() - findings.size();
  return View()
      .set("table_name", review.table.name)
      .set("result", name_verdict(review.verdict))
      .set("badge", kBadges[kind])
      .set("mark", kMarks[kind])
      .set("counts", count_findings(review.findings))
      .set("verdict", prose(review.verdict.sentence))
      .flag("has_findings", !findings.empty())
      .set("findings", std::move(findings))
      .set("more_findings", more > 0 ? format_count(more, "more finding") : "")
      .set("disclaimer", review.replay ? std::string(kDisclaimer) : "")
      .set("version", std::string(version()));
}

}  // namespace

std::string to_html(const Review& review, const TextOptions& options) {
  TextOptions all = options;
  all.detail = all.has_figures = true;
  View view = verdict_view(review, SIZE_MAX, html_prose);
  view.set("headlines", headline_figures(review))
      .set("sections", section_views(review, all, html_prose))
      .set("ddl", ddl_view(review))
      .set("style", std::string(resource("src/report/review.css")))
      .set("script", std::string(resource("src/report/review.js")));
  return render("src/report/review.html.mustache", view, escape_html);
}

std::string to_markdown(const Review& review, const TextOptions& options) {
  const auto write = [&](size_t most_findings, bool is_whole) {
    View view = verdict_view(review, most_findings, markdown_prose);
    if (is_whole)
      view.set("sections", section_views(review, options, markdown_prose)).set("ddl", ddl_view(review));
    return render("src/report/review.md.mustache", view.flag("is_whole", is_whole), escape_markdown);
  };
  if (options.detail) return write(SIZE_MAX, true);
  std::string text = write(kMostCommentFindings, true);
  for (size_t findings = kMostCommentFindings; text.size() > kMostCommentBytes; findings /= 2) {
    text = write(findings, false);
    if (findings == 0) break;
  }
  return text;
}

}  // namespace hbplan
