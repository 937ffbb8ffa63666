#include "read/passages/passages.h"

#include <algorithm>
#include <span>
#include <utility>

#include "read/bash/script.h"
#include "read/passages/two_columns.h"
#include "read/text/calls.h"

namespace hbplan {
namespace {

using Lines = std::span<const std::string_view>;

bool is_fence(std::string_view line) {
  return trim(line).starts_with("```") || trim(line).starts_with("~~~");
}

// The name in "Table x is ENABLED"; empty for any other line.
std::string_view described_name(std::string_view line) {
  line = trim(line);
  const bool is_heading =
      line.starts_with("Table ") && (line.ends_with(" is ENABLED") || line.ends_with(" is DISABLED"));
  return is_heading ? line.substr(6, line.find(' ', 6) - 6) : "";
}

// Whether a line can only belong to a script: `word 'text'...`, an assignment, or what continues either.
bool is_script_line(std::string_view line) {
  line = trim(line);
  if (line.empty() || !is_word_character(line[0])) return line.empty() || line.find_first_of("#{}[]'\"") == 0;
  const size_t end = skip_while(line, 0, is_word_character);
  const std::string_view rest = trim(line.substr(end));
  return rest.empty() || (is_blank(line[end]) && rest.find_first_of("'\"=") == 0);
}

bool is_bash_file(std::string_view lower_path, std::string_view first_line) {
  return lower_path.ends_with(".sh") || lower_path.ends_with(".bash") ||
         (first_line.starts_with("#!") && first_line.find("sh") != std::string_view::npos &&
          first_line.find("hbase") == std::string_view::npos);
}

class PassageFinder {
 public:
  explicit PassageFinder(const SourceFile& file) : file_(file), whole_(without_colours(file.text())) {}

  std::vector<Passage> find() {
    std::string_view text = whole_.text();
    text = without_byte_order_mark(text);
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::string path = to_lower(file_.path());
    const auto any = [&](auto test) { return std::any_of(lines.begin(), lines.end(), test); };
    const bool is_bash = is_bash_file(path, lines[0]);
    const bool has_output = any(prompt_length) || text.find(kFamiliesHeading) != std::string_view::npos;
    if (is_bash && add_bash(lines)) return std::move(passages_);
    if (!is_bash && !has_output && !any(is_fence) && !path.ends_with(".md")) {
      if (bash::feeds_hbase_shell(text) && add_bash(lines)) return std::move(passages_);
      if (path.ends_with(".hbase") || path.ends_with(".rb"))
        return {{.kind = Passage::Kind::script,
                 .snippet = excerpt_of(text),
                 .is_whole_file = true,
                 .is_shell_input = true}};
    }
    add_notes_and_fences(lines);
    // HBase's guide keeps its own example script in a .txt file.
    if (passages_.size() == 1 && !is_bash && !has_output && std::ranges::all_of(lines, is_script_line))
      passages_[0].is_shell_input = any(starts_with_call);
    return std::move(passages_);
  }

 private:
  [[nodiscard]] Snippet excerpt_of(std::string_view part) const {
    const size_t offset = part.data() - whole_.text().data();
    return whole_.slice(offset, offset + part.size());
  }

  static std::string_view text_of(Lines lines) { return {lines.front().begin(), lines.back().end()}; }

  void add_notes_and_fences(Lines lines) {
    for (auto first = lines.begin(); first != lines.end();) {
      const auto fence = std::find_if(first, lines.end(), is_fence);
      const auto close = fence == lines.end() ? fence : std::find_if(fence + 1, lines.end(), is_fence);
      add_notes({first, fence});
      if (fence != close) add_code({fence + 1, close});
      first = close == lines.end() ? close : close + 1;
    }
  }

  bool add_bash(Lines lines) {
    std::vector<Passage> found = bash::find_passages(excerpt_of(text_of(lines)), budget_);
    const auto is_unread = [](const Passage& passage) { return passage.kind == Passage::Kind::unread; };
    const auto is_read = [&](const Passage& passage) {
      return !is_unread(passage) && find_call(passage.snippet.text());
    };
    // Statements that stand bare in the file, with no pipe or heredoc, are read as notes.
    const bool is_bash =
        std::ranges::any_of(found, is_read) ||
        (std::ranges::any_of(found, is_unread) && std::ranges::none_of(lines, starts_with_call));
    if (!is_bash) std::erase_if(found, is_unread);
    std::ranges::move(found, std::back_inserter(passages_));
    return is_bash;
  }

  void add_code(Lines lines) {
    if (lines.empty()) return;
    const bool is_bash =
        bash::feeds_hbase_shell(text_of(lines)) && std::none_of(lines.begin(), lines.end(), prompt_length);
    if (!is_bash || !add_bash(lines)) add_notes(lines);
  }

  void add_notes(Lines lines) {
    Snippet notes;
    const auto flush = [&] {
      if (!notes.text().empty()) passages_.push_back({Passage::Kind::notes, std::exchange(notes, {})});
    };
    bool is_help = false;
    for (size_t i = 0; i < lines.size(); ++i) {
      const std::string_view line = lines[i], text = trim(line);
      const size_t prompt = prompt_length(line);
      // After an error the shell prints examples, each behind a bare "hbase>".
      if (prompt > 0 && !text.starts_with("hbase>")) is_help = false;
      if (text.starts_with("Here is some help for this command") ||
          text.starts_with("Creates a table. Pass a table name"))
        is_help = true;
      if (is_help) continue;
      if (const size_t length = describe_length(lines.subspan(i))) {
        flush();
        add_describe(lines.subspan(i, length));
        i += length - 1;
      } else if (is_two_column_heading(line)) {
        flush();
        i += add_two_columns(lines.subspan(i));
      } else if (text == kFamiliesHeading) {
        passages_.push_back({Passage::Kind::unread, excerpt_of(text)});
      } else if (prompt == 0 && line.find('|') != std::string_view::npos &&
                 line.find('`') == std::string_view::npos && bash::feeds_hbase_shell(line)) {
        flush();
        const std::string_view command =
            line.substr(std::min({line.find("echo "), line.find("printf "), line.size()}));
        add_bash({&command, 1});
      } else {
        add_note_line(line.substr(prompt), notes);
      }
    }
    flush();
  }

  void add_note_line(std::string_view line, Snippet& notes) {
    if (trim(line).starts_with('>')) line.remove_prefix(line.find('>') + 1);
    const std::vector<std::string_view> parts = split(line, '`');
    bool has_inline_code = false;
    const bool has_stray_backquote = parts.size() % 2 == 0;  // Then any part may be the code.
    for (size_t i = 1; i < parts.size(); i += has_stray_backquote ? 1 : 2) {
      const std::optional<Call> call = find_call(parts[i]);
      has_inline_code = has_inline_code || call;
      // A sentence about `drop 'users'` does not drop it.
      if (!call || !call->is_clear || !(call->defines_table() || call->command == "create_namespace"))
        continue;
      if (bash::feeds_hbase_shell(parts[i]) && add_bash({&parts[i], 1})) continue;
      notes.append(excerpt_of(parts[i].substr(call->offset)));
      notes.end_line();
    }
    if (!has_inline_code) notes.append(excerpt_of(line));
    notes.end_line();
  }

  // How many lines of `describe` output start here, if any do. "Table x is ENABLED" may be missing.
  static size_t describe_length(Lines lines) {
    constexpr size_t kMostAttributeLines = 100;
    if (lines.size() < 2 || trim(lines[0]).empty()) return 0;
    const size_t most = std::min(described_name(lines[0]).empty() ? 2 : kMostAttributeLines, lines.size());
    size_t at = 1;
    while (at < most && trim(lines[at]) != kFamiliesHeading && described_name(lines[at]).empty()) ++at;
    if (at == most || trim(lines[at]) != kFamiliesHeading || prompt_length(lines[0]) > 0) return 0;
    int64_t open = 0;
    for (++at; at < lines.size() && prompt_length(lines[at]) == 0; ++at) {
      const std::string_view line = trim(lines[at]);
      if (open <= 0 && !line.empty() && !line.starts_with('{')) break;
      open += std::count(line.begin(), line.end(), '{') - std::count(line.begin(), line.end(), '}');
    }
    return at;
  }

  // A terminal cuts lines anywhere, so they are joined with nothing between.
  void add_describe(Lines lines) {
    const size_t indent = skip_while(lines[0], 0, is_blank);
    // Blanks that every line ends in were added later; any others may be part of a value.
    size_t margin = std::string_view::npos;
    for (const std::string_view line : lines) {
      if (!trim(line).empty()) margin = std::min(margin, line.size() - 1 - line.find_last_not_of(" \t\r"));
    }
    Snippet joined;
    for (std::string_view line :
         lines.subspan(!described_name(lines[0]).empty() && trim(lines[1]) != kFamiliesHeading ? 1 : 0)) {
      line.remove_suffix(std::min(margin, line.size()));
      if (line.ends_with('\r')) line.remove_suffix(1);
      if (!described_name(line).empty()) line = described_name(line);
      joined.append(excerpt_of(line.substr(std::min(indent, skip_while(line, 0, is_blank)))));
    }
    passages_.push_back({Passage::Kind::describe, std::move(joined)});
  }

  // Returns how many lines after the heading it took.
  size_t add_two_columns(Lines lines) {
    const std::vector<std::string_view> column = left_column(lines);
    Snippet joined;
    for (const std::string_view part : column) joined.append(excerpt_of(part));
    std::optional<Snippet> described = as_later_describe(joined);
    passages_.push_back(described ? Passage{Passage::Kind::describe, std::move(*described)}
                                  : Passage{Passage::Kind::unread, excerpt_of(trim(lines[0]))});
    return column.size();
  }

  const SourceFile& file_;
  Snippet whole_;
  Budget budget_;
  std::vector<Passage> passages_;
};

}  // namespace

Snippet without_colours(std::string_view text) {
  const Snippet whole(text);
  Snippet plain;
  for (size_t at = 0; at < text.size();) {
    const size_t code = std::min(text.find("\x1B[", at), text.size());
    plain.append(whole, at, code);
    at = skip_while(text, code + 2, [](char c) { return is_digit(c) || c == ';' || c == '?'; }) + 1;
  }
  return plain;
}

size_t prompt_length(std::string_view line) {
  size_t at =
      skip_while(line, 0, [](char c) { return is_blank(c) || c == '>' || c == '$' || c == '*' || c == '`'; });
  if (!equal_ignoring_case(line.substr(at, 5), "hbase")) return 0;
  at += line.substr(at + 5).starts_with("(main)") ? 11 : 5;
  const size_t end = skip_while(line, at, [](char c) { return is_digit(c) || c == ':'; });
  const std::string_view marks = end > at ? ">*'\"" : ">";
  if (end == line.size() || marks.find(line[end]) == std::string_view::npos) return 0;
  return line.substr(end + 1).starts_with(' ') ? end + 2 : end + 1;
}

std::vector<Passage> find_passages(const SourceFile& file) { return PassageFinder(file).find(); }

}  // namespace hbplan
