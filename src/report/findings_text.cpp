#include "report/findings_text.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/names.h"
#include "base/units.h"

namespace hbplan {
namespace {

constexpr size_t kMostBefore = 60, kMostMarked = 90, kMostAfter = 40;

std::string shown(std::string_view text) { return printable(replace_all(text, "\t", "  ")); }

std::string gutter_of(const Finding& finding) {
  return std::string(std::to_string(finding.span.line()).size(), ' ');
}

// Of a long line, only the part just before the mark.
std::string lead_in(std::string_view line, size_t start) {
  size_t from = start > kMostBefore + 3 ? start - kMostBefore : 0;
  while (from < start && from > 0 && is_continuation_byte(line[from])) ++from;
  return (from > 0 ? "..." : "") + shown(line.substr(from, start - from));
}

// Each edited line as it would be.
void write_fix(const Fix& fix, const std::string& gutter, Page& page) {
  constexpr std::array kTitles{"fix: `hbplan lint --fix` writes",
                               "fix, by hand only: it changes key bytes, so existing rows need rewriting",
                               "fix, by hand only: it deletes data"};
  constexpr size_t kMostEdits = 3;
  page.add(gutter + " = ", Style::dim).line(kTitles[static_cast<size_t>(fix.risk)], Style::note);
  for (const Edit& edit : std::span(fix.edits).first(std::min(fix.edits.size(), kMostEdits))) {
    const Span& span = edit.span;
    const std::string_view line = span.file->line_at(span.offset);
    const size_t start =
        std::min<size_t>(span.offset - (line.data() - span.file->text().data()), line.size());
    page.add(fmt::format("{} | ", span.line()), Style::dim).add(lead_in(line, start));
    const std::vector<std::string_view> added = split(edit.replacement, '\n');
    for (const std::string_view& part : added) {
      if (&part != added.data()) page.line().add(gutter + " | ", Style::dim);
      page.add(abbreviate(shown(part), kMostMarked), Style::good);
    }
    page.line(abbreviate(shown(line.substr(std::min(start + span.length, line.size()), 8 * kMostAfter)),
                         kMostAfter));
  }
}

void write_finding(const Finding& finding, Page& page) {
  page.add(
      fmt::format("{}{}", name_of(finding.severity), finding.rule.empty() ? "" : "[" + finding.rule + "]"),
      style_of(finding.severity));
  page.add(": ").line(finding.message, Style::bold);
  const std::string gutter = gutter_of(finding);
  if (finding.span) {
    page.add(gutter + "--> ", Style::dim)
        .line(fmt::format("{}:{}:{}", finding.span.file->path(), finding.span.line(), finding.span.column()));
    write_excerpt(finding, page);
  }
  for (const std::string& proof : finding.proof) {
    page.add(gutter + (&proof == finding.proof.data() ? " = proof: " : "          "), Style::dim)
        .wrapped(proof);
  }
  if (!finding.help.empty())
    page.add(gutter + " = ", Style::dim).add("help: ", Style::note).wrapped(finding.help);
  if (finding.fix) write_fix(*finding.fix, gutter, page);
  page.line();
}

}  // namespace

void write_excerpt(const Finding& finding, Page& page) {
  const std::string gutter = gutter_of(finding);
  const Span& span = finding.span;
  const std::string_view line = span.file->line_at(span.offset);
  if (line.empty()) return;
  const size_t start = std::min<size_t>(span.offset - (line.data() - span.file->text().data()), line.size());
  const size_t length = std::min(span.length, line.size() - start);

  const std::string before = lead_in(line, start);
  const std::string marked =
      abbreviate(shown(line.substr(start, std::min(length, 8 * kMostMarked))), kMostMarked);
  const size_t room = std::max(kMostAfter, 100 - std::min<size_t>(100, before.size() + marked.size()));
  const std::string after = abbreviate(shown(line.substr(start + length, 8 * room)), room);

  page.line(gutter + " |", Style::dim);
  page.add(fmt::format("{} | ", span.line()), Style::dim).line(before + marked + after);
  page.add(gutter + " | ", Style::dim).add(std::string(display_width(before), ' '));
  page.line(
      std::string(trim(std::string(std::max<size_t>(display_width(marked), 1), '^') + " " + finding.label)),
      style_of(finding.severity));
}

void write_findings(const Findings& findings, Page& page) {
  for (const Finding& finding : findings) write_finding(finding, page);
}

std::string count_findings(const Findings& findings) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const auto count = std::count_if(findings.begin(), findings.end(),
                                     [&](const Finding& f) { return f.severity == severity; });
    if (count > 0) counts.push_back(format_count(count, name_of(severity)));
  }
  return counts.empty() ? "no findings" : join(counts, ", ");
}

}  // namespace hbplan
