#include "read/hbase_shell/script_faults.h"

#include <algorithm>

#include "base/expect.h"
#include "read/catalog/statement.h"

namespace hbplan::hbase_shell {

Finding& ScriptFaults::report(std::string rule, Place place, const std::string& message) {
  return findings_.emplace_back(
      Finding{.rule = std::move(rule), .span = span(place), .message = java_text(message)});
}

void ScriptFaults::not_understood(Place place, std::string_view reason) {
  report("not-understood", place, fmt::format("this was not read, so its table is not checked: {}", reason));
}

void ScriptFaults::report_unseen(Place place) {
  report("not-understood", place, "part of the script was not read: this may hold any statement").help =
      "write the statements out, or give hbplan the file that holds them";
}

void ScriptFaults::report_unseen_lines(const ruby::Node& node) {
  for (const ruby::Node& child : node.children) {
    if (node.kind == ruby::Node::Kind::sequence && child.kind == ruby::Node::Kind::literal &&
        !child.value.is_known()) {
      const std::string_view text = span(child.place).text();
      if (text.starts_with('$') && text == trim(source_->line_at(child.place.begin)))
        report_unseen(child.place);
    }
    report_unseen_lines(child);
  }
}

void ScriptFaults::report_unreached(const Snippet& snippet, size_t from, Place exit) {
  const std::string_view text = snippet.text();
  for (size_t at = from; at < text.size(); at = line_end(text, at) + 1) {
    const std::optional<Call> call = call_before_comment(text.substr(at, line_end(text, at) - at));
    if (!call || !call->defines_table()) continue;
    report("wrong-order", snippet.place(at + call->offset, at + call->offset + call->command.size()),
           fmt::format("this never runs: the shell exits at line {}", span(exit).line()))
        .help = "move the `exit` to the end";
  }
}

void ScriptFaults::report_fault(const ruby::SyntaxFault& fault,
                                const std::vector<ruby::Lookalike>& lookalikes, const Snippet& snippet) {
  const Place place =
      snippet.place(fault.offset, skip_while(snippet.text(), fault.offset + 1, is_continuation_byte));
  const bool is_at_unknown =
      snippet.text()[std::min(fault.offset, snippet.text().size() - 1)] == kUnknownMark;
  if (!lookalikes.empty()) {
    report_lookalikes(lookalikes, snippet);
  } else if (is_at_unknown || !fault.is_certain) {
    not_understood(place, is_at_unknown ? "what this expands to is not known" : fault.message);
  } else {
    report("syntax", place, "the shell cannot parse the statement: " + fault.message).help =
        "statements are Ruby, such as `create 't', {NAME => 'd'}, {SPLITS => ['m']}`";
  }
}

void ScriptFaults::report_lookalikes(const std::vector<ruby::Lookalike>& lookalikes, const Snippet& snippet) {
  expect(!lookalikes.empty());
  Fix fix;
  std::vector<std::string> kinds;
  bool is_as_written = true;
  for (const ruby::Lookalike& each : lookalikes) {
    const Span at = span(snippet.place(each.offset, each.offset + each.length));
    is_as_written = is_as_written && at.text() == snippet.text().substr(each.offset, each.length);
    fix.edits.push_back({at, {each.meant}});
    const std::string kind = each.meant == '\'' || each.meant == '"' ? "curly quotes"
                             : each.meant == ' '                     ? "non-ASCII blanks"
                             : each.meant == ','                     ? "full-width commas"
                                                                     : "full-width punctuation";
    if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) kinds.push_back(kind);
  }
  const Span& first = fix.edits[0].span;
  Finding& finding = report("syntax", {first.offset, first.end()},
                            "the shell cannot parse the statement: it has " + list_in_prose(kinds));
  finding.help = "use the ASCII characters; a word processor or a web page has replaced them";
  if (is_as_written) finding.fix = std::move(fix);
}

void ScriptFaults::tidy_findings() {
  const auto key = [&](const Finding& finding) {
    const std::string_view other_file =
        finding.span.file == source_ ? "" : std::string_view(finding.span.file->path());
    return std::tuple(other_file, finding.span.offset, std::string_view(finding.rule));
  };
  std::stable_sort(findings_.begin(), findings_.end(),
                   [&](const Finding& a, const Finding& b) { return key(a) < key(b); });
  findings_.erase(std::unique(findings_.begin(), findings_.end(),
                              [&](const Finding& a, const Finding& b) { return key(a) == key(b); }),
                  findings_.end());
}

}  // namespace hbplan::hbase_shell
