#include "review/fix_trial.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/expect.h"
#include "lint/suppressions.h"
#include "read/reader.h"
#include "review/lint_source.h"
#include "spec/write_spec.h"

namespace hbplan {
namespace {

using Reading = FixTrial::Reading;

Reading read_and_lint(const Source& source, const Config& config) {
  Reading reading;
  bool is_whole = true;
  try {
    reading.findings = lint_source(source, config, [&](Table& table, const Plan* plan) {
      is_whole &= plan != nullptr;
      if (plan != nullptr) reading.tables.push_back(std::move(table));
    });
  } catch (const Error& error) {
    return {.findings = {{.rule = "syntax", .message = error.what()}}};
  }
  check_suppressions(source, is_whole, config.rules, reading.findings);
  return reading;
}

bool is_of_a_comment(const Finding& fixed) { return fixed.rule == "unused-suppression"; }

// The text of a replacement, in the edited file.
struct Change {
  Span span;
  const Finding* fixed;
};

// In the order of the file.
std::vector<Change> make_edits(const SourceFile& file, const Findings& fixed) {
  std::map<size_t, std::pair<const Edit*, const Finding*>> edits;
  for (const Finding& finding : fixed) {
    for (const Edit& edit : finding.fix->edits) edits[edit.span.offset] = {&edit, &finding};
  }
  std::vector<Change> changes;
  std::string text;
  size_t done = 0;
  for (const auto& [start, each] : edits) {
    const auto [edit, finding] = each;
    text.append(file.text(), done, start - done);
    changes.push_back({{nullptr, text.size(), edit->replacement.size()}, finding});
    text += edit->replacement;
    done = edit->span.end();
  }
  const Source edited = make_source(file.path(), text.append(file.text(), done));
  for (Change& change : changes) change.span.file = edited;
  return changes;
}

// The changes that lie in the span or next to it.
std::span<const Change> changes_at(const Span& span, std::span<const Change> changes) {
  if (!span || span.file->path() != changes[0].span.file->path()) return {};
  return {
      std::ranges::partition_point(changes, [&](const Change& c) { return c.span.end() < span.offset; }),
      std::ranges::partition_point(changes, [&](const Change& c) { return c.span.offset <= span.end(); })};
}

// Whether a fixed finding is still there, or the edit broke the syntax or lost its quotes. Other new findings
// do no harm: a statement that can now be read may show faults that were hidden.
bool has_harmful_finding(const Reading& before, const Reading& after, std::span<const Change> changes) {
  std::multiset<std::pair<std::string_view, std::string_view>> known;
  for (const Finding& finding : before.findings) known.emplace(finding.rule, finding.message);
  return std::ranges::any_of(after.findings, [&](const Finding& finding) {
    const std::span<const Change> near = changes_at(finding.span, changes);
    if (std::ranges::any_of(near, [&](const Change& c) { return c.fixed->rule == finding.rule; }))
      return true;
    const bool is_new = known.extract({finding.rule, finding.message}).empty();
    const bool has_lost_quotes =
        !near.empty() && (finding.rule == "undefined-name" || finding.rule == "not-understood");
    // A statement that was refused would then run, without the setting that it was written for.
    const bool is_now_ignored = !near.empty() && finding.rule == "ignored-attribute";
    return is_new && (finding.rule == "syntax" || has_lost_quotes || is_now_ignored);
  });
}

// In `echo "create 't', 'f' # note" | hbase shell`, the rest of the line is more than the comment. Reading
// the file again would not show it, since the reader forgives a quote that is never closed.
bool may_remove_closing_quote(const Finding& fixed) {
  return is_of_a_comment(fixed) && script_reader().recognises(*fixed.span.file) &&
         fixed.fix->edits[0].span.text().find_first_of("\"'`\\") != std::string_view::npos;
}

bool is_written_on(const std::set<size_t>& lines, const Table& table) {
  const auto has_attribute = [&](const Attributes& attributes) {
    return std::ranges::any_of(attributes.all(),
                               [&](const Attribute& a) { return lines.contains(a.span.line()); });
  };
  return lines.contains(table.span.line()) || has_attribute(table.options) ||
         std::ranges::any_of(table.families, [&](const Family& family) {
           return lines.contains(family.span.line()) || has_attribute(family.attributes);
         });
}

bool changes_another_table(const Reading& before, const Reading& after, std::span<const Change> changes) {
  std::set<size_t> lines;
  std::set<std::string_view> meant_to_change;
  for (const Change& change : changes) {
    if (is_of_a_comment(*change.fixed)) continue;
    lines.insert(change.span.line());
    meant_to_change.insert(change.fixed->table);
  }
  std::set<std::string_view> names;
  std::set<std::string> specs;
  for (const Table& table : after.tables) {
    names.insert(table.name);
    specs.insert(write_spec(table));
    if (is_written_on(lines, table)) meant_to_change.insert(table.name);
  }
  return std::ranges::any_of(before.tables, [&](const Table& table) {
    return meant_to_change.contains(table.name) ? !names.contains(table.name)
                                                : !specs.contains(write_spec(table));
  });
}

}  // namespace

FixTrial::FixTrial(Source source, const Config& config)
    : source_(std::move(source)), config_(config), before_(read_and_lint(source_, config)) {}

std::optional<std::string> FixTrial::apply(const Findings& fixed) const {
  expect(!fixed.empty() && std::ranges::all_of(fixed, [](const Finding& f) { return f.fix.has_value(); }));
  if (std::ranges::any_of(fixed, may_remove_closing_quote)) return std::nullopt;
  const std::vector<Change> changes = make_edits(*source_, fixed);
  const Source edited = changes.at(0).span.file;
  const Reading after = read_and_lint(edited, config_);
  if (has_harmful_finding(before_, after, changes) || changes_another_table(before_, after, changes))
    return std::nullopt;
  return edited->text();
}

}  // namespace hbplan
