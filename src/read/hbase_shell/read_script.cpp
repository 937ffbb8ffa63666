#include "read/hbase_shell/read_script.h"

#include <algorithm>

#include "read/file_kinds.h"
#include "read/hbase_shell/command_names.h"
#include "read/hbase_shell/commands.h"
#include "read/hbase_shell/describe.h"
#include "read/hbase_shell/script_faults.h"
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

// As in `Create 't', 'f'`. Outside a script, a line that could be an English sentence does not count.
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

// A passage whose statements are being read.
struct OpenPassage {
  explicit OpenPassage(const Passage& given) : passage(given) {}

  const Passage& passage;
  bool is_notes = passage.kind == Passage::Kind::notes;
  ruby::Parser parser{passage.snippet, is_notes};
  // After a fault the next line is tried, so the same text can be parsed many times. This limits the bytes.
  size_t allowance = 16 * passage.snippet.text().size() + 100'000;
  // After code that was not parsed, a line may be the rest of that code, or call a function that it defined.
  bool is_all_parsed = !has_heredoc(passage.snippet.text());
};

// From the start of a statement to the end of its first line. The offsets are in the passage.
struct Line {
  size_t start, end;
  std::string_view text;
};

class ScriptReader {
 public:
  ScriptReader(const Source& source, HBaseVersion version)
      : source_(source),
        version_(version),
        names_(source->text(), version),
        faults_(source, reading_.findings),
        catalog_(reading_.findings),
        commands_(source, version, heap_, catalog_),
        ruby_(commands_, heap_) {
    ruby_.refuses_call = [this](std::string_view name, Place place) { return refuses_call(name, place); };
  }

  ScriptReading read() {
    if (const std::string_view text = trim(source_->text());
        text.find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos) {
      faults_
          .report("syntax", {0, 1},
                  "the lines end in a carriage return alone, so the shell reads them as one")
          .help = "save the file with LF or CRLF line ends";
      return std::move(reading_);
    }
    for (const Passage& passage : find_passages(*source_)) {
      const Snippet& snippet = passage.snippet;
      if (passage.kind == Passage::Kind::unread) {
        faults_.not_understood(snippet.place(0, snippet.text().size()), "it is in a form that is not known");
      } else if (passage.kind == Passage::Kind::describe) {
        read_describe(snippet);
      } else {
        read_statements(passage);
      }
    }
    judges_calls_ = false;
    for (const Node& call : ruby_.uncalled_functions()) run(call, true);
    reading_.tables = catalog_.take_tables();
    faults_.tidy_findings();
    return std::move(reading_);
  }

 private:
  bool refuses_call(std::string_view name, Place call) {
    if (!judges_calls_ || names_.may_have(name)) return false;
    heap_.charge(1000);
    faults_
        .report("undefined-name", {call.begin, std::min(call.end, call.begin + name.size())},
                fmt::format("the shell refuses the statement: it has no command `{}`", abbreviate(name)))
        .help = help_for_command(name, version_);
    return true;
  }

  void read_describe(const Snippet& snippet) {
    heap_.start_statement(snippet.text().size());
    try {
      commands_.add_described(parse_describe(snippet, heap_));
    } catch (const ruby::SyntaxFault& fault) {
      faults_.not_understood(snippet.place(fault.offset, fault.offset), fault.message);
    } catch (const LimitExceeded&) {
      faults_.not_understood(snippet.place(0, 0), kOverLimit);
    }
  }

  void read_statements(const Passage& passage) {
    const Snippet& snippet = passage.snippet;
    const std::string_view text = snippet.text();
    OpenPassage open(passage);
    ruby_.has_gaps = !passage.is_whole_file;
    catalog_.start_passage(!open.is_notes);
    ruby::Scanner& in = open.parser.in;
    size_t end = 0;
    for (in.skip_lines(); !in.at_end(); in.skip_lines()) {
      if (in.take(";")) continue;
      const size_t start = in.offset();
      const bool starts_line = start >= end;
      if (starts_line) end = line_end(text, start);
      const Line line{start, end, text.substr(start, end - start)};
      if (open.is_notes && starts_line && !may_be_ruby(line.text)) {
        in.seek(end);
        continue;
      }
      const bool is_typed =
          open.is_notes && prompt_length(source_->line_at(snippet.place(start, start).begin)) > 0;
      const bool may_be_prose = open.is_notes && !is_typed && !passage.is_shell_input;
      judges_calls_ = is_typed || (passage.is_shell_input && open.is_all_parsed);
      // Bash puts something here that is not known, in the place of a whole statement or of its command.
      if (!open.is_notes && text[start] == kUnknownMark) faults_.report_unseen(snippet.place(start, end));
      try {
        if (!read_statement(open, line, may_be_prose)) return;
      } catch (const ruby::SyntaxFault& fault) {
        const size_t reach = std::max(in.offset(), end) - start;
        if (reach > open.allowance)
          return faults_.not_understood(snippet.place(start, end), "from here on too much is left unclosed");
        open.allowance -= reach;
        recover(open, line, fault);
      }
    }
  }

  // Returns false if the shell exits here. Throws SyntaxFault.
  bool read_statement(OpenPassage& open, const Line& line, bool may_be_prose) {
    const Snippet& snippet = open.passage.snippet;
    const std::string_view rest = std::string_view(snippet.text()).substr(line.start);
    const ruby::Scanner& in = open.parser.in;
    const Node statement = open.parser.top_statement(may_be_prose && !starts_with_call(line.text));
    if (!open.passage.is_whole_file && !open.is_notes) faults_.report_unseen_lines(statement);
    if (statement.kind == Node::Kind::literal && !statement.value.is_known()) open.is_all_parsed = false;
    if (!in.lookalikes.empty()) {
      if (find_call(rest.substr(0, in.offset() - line.start)))
        faults_.report_lookalikes(in.lookalikes, snippet);
    } else if (!open.is_notes && statement.kind != Node::Kind::assign &&
               (statement.name == "exit" || statement.name == "quit")) {
      faults_.report_unreached(snippet, in.offset(), statement.place);
      return false;
    } else if (trim(line.text) == "create" && starts_with_call(rest)) {
      faults_
          .report("syntax", statement.place,
                  "the shell runs `create` at the end of this line, with no arguments")
          .help = "put the table's name on the same line";
    } else if (!may_be_prose || !is_prose(statement)) {
      run(statement, open.passage.is_conditional);
    }
    return true;
  }

  // Reports a statement that could not be parsed if it concerns a table, and moves on to the next line. In
  // a sentence such as "Now run create 't', 'f'", it moves on to the `create` instead.
  void recover(OpenPassage& open, const Line& line, const ruby::SyntaxFault& fault) {
    const Snippet& snippet = open.passage.snippet;
    const size_t reported = reading_.findings.size();
    if (is_capitalised_command(line.text, judges_calls_, version_)) {
      const std::string_view word = line.text.substr(0, line.text.find(' '));
      faults_
          .report("undefined-name", snippet.place(line.start, line.start + word.size()),
                  "the shell refuses the statement: its commands are in lower case")
          .help = fmt::format("write `{}`", to_lower(word));
    }
    // After `create(`, the table's name may be on the next line.
    const size_t length = line.text.size() + (trim(line.text).ends_with('(') ? 200 : 0);
    const std::optional<Call> call =
        call_before_comment(std::string_view(snippet.text()).substr(line.start, length));
    const bool is_in_sentence =
        open.is_notes && call && call->offset > 0 && (call->is_clear || !call->defines_table());
    ruby_.forget(line.text.substr(0, is_in_sentence ? call->offset : line.text.size()),
                 snippet.place(line.start, line.end));
    if (call && !is_in_sentence && (!open.is_notes || call->offset == 0))
      faults_.report_fault(fault, open.parser.in.lookalikes, snippet);
    open.is_all_parsed = open.is_all_parsed && reading_.findings.size() > reported &&
                         reading_.findings.back().rule != "not-understood";
    open.parser.in.seek(is_in_sentence && call->defines_table() ? line.start + call->offset : line.end);
  }

  // "create something" is a sentence, and "create table x (...)" is SQL.
  static bool is_prose(const Node& statement) {
    return statement.kind == Node::Kind::function && statement.children.size() == 1 &&
           (statement.children[0].kind == Node::Kind::name ||
            statement.children[0].kind == Node::Kind::function);
  }

  void run(const Node& statement, bool is_conditional) {
    const std::string_view code = faults_.span(statement.place).text();
    heap_.start_statement(code.size());
    try {
      ruby_.run(statement, is_conditional);
    } catch (const LimitExceeded&) {
      ruby_.forget(code, statement.place);
      if (statement.kind != Node::Kind::assign || find_call(code))
        faults_.not_understood(statement.place, kOverLimit);
    }
  }

  static constexpr std::string_view kOverLimit = "it needs more steps, items or text than the limits allow";

  Source source_;
  HBaseVersion version_;
  CallableNames names_;
  bool judges_calls_ = false;  // The statement being run is surely meant for the shell.
  ScriptReading reading_;
  ScriptFaults faults_;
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
