#include "report/findings_text.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "base/expect.h"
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
                               "fix, by hand only: it deletes data",
                               "fix, by hand only: it moves a region boundary"};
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

// The message is left out where it is the first one's.
void write_repeats(const Finding& first, std::span<const Finding* const> repeats, const std::string& gutter,
                   Page& page) {
  if (repeats.empty()) return;
  page.add(gutter + " = ", Style::dim)
      .line(fmt::format("also in {}:", format_count(repeats.size(), "other place")), Style::note);
  for (const Finding* repeat : repeats) {
    std::vector<std::string> words{name_place(repeat->span)};
    if (repeat->table != first.table && !repeat->table.empty())
      words.push_back(fmt::format("table `{}`", repeat->table));
    if (repeat->message != first.message) words.push_back(repeat->message);
    page.add(gutter + "     ").line(join(words, ": "));
  }
}

void write_finding(const Finding& finding, std::span<const Finding* const> repeats, Page& page) {
  page.add(
      fmt::format("{}{}", name_of(finding.severity), finding.rule.empty() ? "" : "[" + finding.rule + "]"),
      style_of(finding.severity));
  page.add(": ").line(finding.message, Style::bold);
  const std::string gutter = gutter_of(finding);
  if (finding.span) page.add(gutter + "--> ", Style::dim).line(name_place(finding.span));
  if (has_excerpt(finding)) write_excerpt(finding, page.line(gutter + " |", Style::dim));
  for (const std::string& proof : finding.proof) {
    page.add(gutter + (&proof == finding.proof.data() ? " = proof: " : "          "), Style::dim)
        .wrapped(proof);
  }
  if (!finding.help.empty())
    page.add(gutter + " = ", Style::dim).add("help: ", Style::note).wrapped(finding.help);
  if (finding.fix) write_fix(*finding.fix, gutter, page);
  write_repeats(finding, repeats, gutter, page);
  page.line();
}

}  // namespace

std::string name_place(const Span& span) {
  return fmt::format("{}:{}:{}", span.file->path(), span.line(), span.column());
}

bool has_excerpt(const Finding& finding) {
  return finding.span && !finding.span.file->line_at(finding.span.offset).empty();
}

void write_excerpt(const Finding& finding, Page& page) {
  expect(has_excerpt(finding));
  const std::string gutter = gutter_of(finding);
  const Span& span = finding.span;
  const std::string_view line = span.file->line_at(span.offset);
  const size_t start = std::min<size_t>(span.offset - (line.data() - span.file->text().data()), line.size());
  const size_t length = std::min(span.length, line.size() - start);

  const std::string before = lead_in(line, start);
  const std::string marked =
      abbreviate(shown(line.substr(start, std::min(length, 8 * kMostMarked))), kMostMarked);
  const size_t room = std::max(kMostAfter, 100 - std::min<size_t>(100, before.size() + marked.size()));
  const std::string after = abbreviate(shown(line.substr(start + length, 8 * room)), room);

  page.add(fmt::format("{} | ", span.line()), Style::dim).line(before + marked + after);
  page.add(gutter + " | ", Style::dim).add(std::string(display_width(before), ' '));
  page.line(
      std::string(trim(std::string(std::max<size_t>(display_width(marked), 1), '^') + " " + finding.label)),
      style_of(finding.severity));
}

void write_findings(const Findings& findings, Page& page) {
  // Findings with the same rule and help are shown as one. A finding with an edit is shown alone, with its
  // edit.
  std::map<std::tuple<std::string_view, Severity, std::string_view>, size_t> places;
  std::vector<std::vector<const Finding*>> groups;
  for (const Finding& finding : findings) {
    const bool stands_alone = finding.rule.empty() || finding.fix || !finding.span;
    const size_t place =
        stands_alone
            ? groups.size()
            : places.try_emplace({finding.rule, finding.severity, finding.help}, groups.size()).first->second;
    if (place == groups.size()) groups.emplace_back();
    groups[place].push_back(&finding);
  }
  for (const std::vector<const Finding*>& group : groups)
    write_finding(*group[0], std::span(group).subspan(1), page);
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
