#include "read/hbase_shell/read_script.h"

#include <algorithm>

#include "read/file_kinds.h"
#include "read/hbase_shell/command_names.h"
#include "read/hbase_shell/commands.h"
#include "read/hbase_shell/describe.h"
#include "read/passages/passages.h"
#include "read/passages/two_columns.h"

namespace hbplan::hbase_shell {
namespace {

using ruby::Node;

// Whether a line of notes is worth parsing.
bool may_be_ruby(std::string_view line) {
  const std::string_view word = line.substr(0, skip_while(line, 0, is_word_character));
  if (word == "create" || word == "if" || word == "unless" || word == "begin" || word == "def" ||
      word == "for" || word == "while")
    return true;
  return line.find_first_of("='\"|(") != std::string_view::npos ||
         line.find("<<") != std::string_view::npos || find_call(line);
}

// The first statement about tables in a line, before any comment.
std::optional<Call> call_in(std::string_view line) {
  const std::optional<Call> call = find_call(line);
  return call && line.substr(0, call->offset).find('#') == std::string_view::npos ? call : std::nullopt;
}

// `Create 't', 'f'`. Outside a script, only what cannot be a sentence.
bool is_capitalised_command(std::string_view line, bool is_shell_input, HBaseVersion version) {
  const std::string lower = to_lower(trim(line));
  const size_t length = skip_while(line, 0, is_word_character);
  if (length == 0 || line[0] == lower[0] || !line.substr(length).starts_with(' ')) return false;
  if (is_shell_input && line.find_first_of("'\"") != std::string_view::npos)
    return is_shell_command(lower.substr(0, length), version);
  const std::optional<Call> call = find_call(lower);
  return call && call->offset == 0 && call->is_clear && call->command == "create" &&
         lower.find_last_of("'\"}],") == lower.size() - 1;
}

// The lines of a Ruby heredoc are text, and the parser would take them for statements.
bool has_heredoc(std::string_view code) {
  for (size_t at = code.find("<<"); at != std::string_view::npos; at = code.find("<<", at + 2)) {
    if (at + 2 < code.size() && !is_blank(code[at + 2])) return true;
  }
  return false;
}

class ScriptReader {
 public:
  ScriptReader(const Source& source, HBaseVersion version)
      : source_(source),
        version_(version),
        names_(source->text(), version),
        catalog_(reading_.findings),
        commands_(source, version, heap_, catalog_),
        ruby_(commands_, heap_) {
    ruby_.refuses_call = [this](std::string_view name, Place place) { return refuses_call(name, place); };
  }

  ScriptReading read() {
    if (const std::string_view text = trim(source_->text());
        text.find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos) {
      report("syntax", {0, 1}, "the lines end in a carriage return alone, so the shell reads them as one")
          .help = "save the file with LF or CRLF line ends";
      return std::move(reading_);
    }
    for (const Passage& passage : find_passages(*source_)) {
      const Snippet& snippet = passage.snippet;
      if (passage.kind == Passage::Kind::unread) {
        not_understood(snippet.place(0, snippet.text().size()), "it is in a form that is not known");
      } else if (passage.kind == Passage::Kind::describe) {
        read_describe(snippet);
      } else {
        read_statements(passage);
      }
    }
    judges_calls_ = false;
    for (const Node& call : ruby_.uncalled_functions()) run(call, true);
    reading_.tables = catalog_.take_tables();
    tidy_findings();
    return std::move(reading_);
  }

 private:
  [[nodiscard]] Span span(Place place) const { return {source_, place.begin, place.end - place.begin}; }

  Finding& report(std::string rule, Place place, const std::string& message) {
    return reading_.findings.emplace_back(
        Finding{.rule = std::move(rule), .span = span(place), .message = java_text(message)});
  }

  void not_understood(Place place, std::string_view reason) {
    report("not-understood", place,
           fmt::format("this was not read, so its table is not checked: {}", reason));
  }

  void report_unseen(Place place) {
    report("not-understood", place, "part of the script was not read: this may hold any statement").help =
        "write the statements out, or give hbplan the file that holds them";
  }

  // A line such as `$DDL` inside an `if` or a block.
  void report_unseen_lines(const Node& node) {
    for (const Node& child : node.children) {
      if (node.kind == Node::Kind::sequence && child.kind == Node::Kind::literal && !child.value.is_known()) {
        const std::string_view text = span(child.place).text();
        if (text.starts_with('$') && text == trim(source_->line_at(child.place.begin)))
          report_unseen(child.place);
      }
      report_unseen_lines(child);
    }
  }

  bool refuses_call(std::string_view name, Place call) {
    if (!judges_calls_ || names_.may_have(name)) return false;
    heap_.charge(1000);
    report("undefined-name", {call.begin, std::min(call.end, call.begin + name.size())},
           fmt::format("the shell refuses the statement: it has no command `{}`", abbreviate(name)))
        .help = help_for_command(name, version_);
    return true;
  }

  void read_describe(const Snippet& snippet) {
    heap_.start_statement(snippet.text().size());
    try {
      commands_.add_described(parse_describe(snippet, heap_));
    } catch (const ruby::SyntaxFault& fault) {
      not_understood(snippet.place(fault.offset, fault.offset), fault.message);
    } catch (const LimitExceeded&) {
      not_understood(snippet.place(0, 0), kOverLimit);
    }
  }

  void read_statements(const Passage& passage) {
    const Snippet& snippet = passage.snippet;
    const std::string_view text = snippet.text();
    const bool is_notes = passage.kind == Passage::Kind::notes;
    ruby_.has_gaps = !passage.is_whole_file;
    catalog_.start_passage(!is_notes);
    ruby::Parser parser(snippet, is_notes);
    ruby::Scanner& in = parser.in;
    // After a fault the next line is tried, so text can be read again and again. This bounds it.
    size_t allowance = 16 * text.size() + 100'000, end = 0;
    // After code that was not parsed, a line may be the rest of it, or call what it defined.
    bool is_all_parsed = !has_heredoc(text);
    for (in.skip_lines(); !in.at_end(); in.skip_lines()) {
      if (in.take(";")) continue;
      const size_t start = in.offset();
      const bool starts_line = start >= end;
      if (starts_line) end = line_end(text, start);
      const std::string_view line = text.substr(start, end - start);
      if (is_notes && starts_line && !may_be_ruby(line)) {
        in.seek(end);
        continue;
      }
      const bool is_typed =
          is_notes && prompt_length(source_->line_at(snippet.place(start, start).begin)) > 0;
      const bool may_be_prose = is_notes && !is_typed && !passage.is_shell_input;
      judges_calls_ = is_typed || (passage.is_shell_input && is_all_parsed);
      // Bash puts something here that is not known, in the place of a whole statement or of its command.
      if (!is_notes && text[start] == kUnknownMark) report_unseen(snippet.place(start, end));
      try {
        const Node statement = parser.top_statement(may_be_prose && !starts_with_call(line));
        if (!passage.is_whole_file && !is_notes) report_unseen_lines(statement);
        if (statement.kind == Node::Kind::literal && !statement.value.is_known()) is_all_parsed = false;
        if (!in.lookalikes.empty()) {
          if (find_call(text.substr(start, in.offset() - start))) report_lookalikes(in.lookalikes, snippet);
        } else if (!is_notes && statement.kind != Node::Kind::assign &&
                   (statement.name == "exit" || statement.name == "quit")) {
          return report_unreached(snippet, in.offset(), statement.place);
        } else if (trim(line) == "create" && starts_with_call(text.substr(start))) {
          report("syntax", statement.place,
                 "the shell runs `create` at the end of this line, with no arguments")
              .help = "put the table's name on the same line";
        } else if (!may_be_prose || !is_prose(statement)) {
          run(statement, passage.is_conditional);
        }
      } catch (const ruby::SyntaxFault& fault) {
        const size_t reach = std::max(in.offset(), end) - start;
        if (reach > allowance)
          return not_understood(snippet.place(start, end), "from here on too much is left unclosed");
        allowance -= reach;
        const size_t reported = reading_.findings.size();
        if (is_capitalised_command(line, judges_calls_, version_)) {
          const std::string_view word = line.substr(0, line.find(' '));
          report("undefined-name", snippet.place(start, start + word.size()),
                 "the shell refuses the statement: its commands are in lower case")
              .help = fmt::format("write `{}`", to_lower(word));
        }
        // A call's name may be on the line after its bracket.
        const std::optional<Call> call =
            call_in(trim(line).ends_with('(') ? text.substr(start, line.size() + 200) : line);
        const bool is_in_sentence =
            is_notes && call && call->offset > 0 && (call->is_clear || !call->defines_table());
        ruby_.forget(line.substr(0, is_in_sentence ? call->offset : line.size()), snippet.place(start, end));
        const bool is_retried = is_in_sentence && call->defines_table();
        if (call && !is_in_sentence && (!is_notes || call->offset == 0))
          report_fault(fault, in.lookalikes, snippet);
        is_all_parsed = is_all_parsed && reading_.findings.size() > reported &&
                        reading_.findings.back().rule != "not-understood";
        in.seek(is_retried ? start + call->offset : end);
      }
    }
  }

  void report_unreached(const Snippet& snippet, size_t from, Place exit) {
    const std::string_view text = snippet.text();
    for (size_t at = from; at < text.size(); at = line_end(text, at) + 1) {
      const std::optional<Call> call = call_in(text.substr(at, line_end(text, at) - at));
      if (!call || !call->defines_table()) continue;
      report("wrong-order", snippet.place(at + call->offset, at + call->offset + call->command.size()),
             fmt::format("this never runs: the shell exits at line {}", span(exit).line()))
          .help = "move the `exit` to the end";
    }
  }

  // "create something" is a sentence, and "create table x (...)" is SQL.
  static bool is_prose(const Node& statement) {
    return statement.kind == Node::Kind::function && statement.children.size() == 1 &&
           (statement.children[0].kind == Node::Kind::name ||
            statement.children[0].kind == Node::Kind::function);
  }

  void run(const Node& statement, bool is_conditional) {
    const std::string_view code = span(statement.place).text();
    heap_.start_statement(code.size());
    try {
      ruby_.run(statement, is_conditional);
    } catch (const LimitExceeded&) {
      ruby_.forget(code, statement.place);
      if (statement.kind != Node::Kind::assign || find_call(code))
        not_understood(statement.place, kOverLimit);
    }
  }

  void report_fault(const ruby::SyntaxFault& fault, const std::vector<ruby::Lookalike>& lookalikes,
                    const Snippet& snippet) {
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

  void report_lookalikes(const std::vector<ruby::Lookalike>& lookalikes, const Snippet& snippet) {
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

  // In the order of the file, and once each, though a loop may come by many times.
  void tidy_findings() {
    Findings& findings = reading_.findings;
    const auto key = [&](const Finding& finding) {
      const std::string_view other_file =
          finding.span.file == source_ ? "" : std::string_view(finding.span.file->path());
      return std::tuple(other_file, finding.span.offset, std::string_view(finding.rule));
    };
    std::stable_sort(findings.begin(), findings.end(),
                     [&](const Finding& a, const Finding& b) { return key(a) < key(b); });
    findings.erase(std::unique(findings.begin(), findings.end(),
                               [&](const Finding& a, const Finding& b) { return key(a) == key(b); }),
                   findings.end());
  }

  static constexpr std::string_view kOverLimit = "it needs more steps, items or text than the limits allow";

  Source source_;
  HBaseVersion version_;
  CallableNames names_;
  bool judges_calls_ = false;  // The statement being run is surely meant for the shell.
  ScriptReading reading_;
  Heap heap_;
  Catalog catalog_;
  Commands commands_;
  ruby::Interpreter ruby_;
};

}  // namespace
}  // namespace hbplan::hbase_shell

namespace hbplan {

bool mentions_tables(std::string_view text) {
  const Snippet plain = without_colours(text);
  text = plain.text();
  for (auto call = find_call(text); call; call = find_call(text, call->offset + 1)) {
    if (call->is_clear) return true;
  }
  if (text.find(kFamiliesHeading) != std::string_view::npos) return true;
  return text.find("DESCRIPTION") != std::string_view::npos &&
         std::ranges::any_of(split(text, '\n'), is_two_column_heading);
}

ScriptReading read_script(const Source& source, HBaseVersion version) {
  // The shell does not mind a comment in another encoding, so only UTF-16 is turned away.
  const Source text = is_utf16(source->text()) ? as_utf8(source) : source;
  if (is_program_source(text->path()) && !mentions_tables(text->text())) reject_program_source(text);
  return hbase_shell::ScriptReader(text, version).read();
}

}  // namespace hbplan
