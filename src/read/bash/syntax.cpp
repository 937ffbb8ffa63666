#include "read/bash/syntax.h"

#include <algorithm>
#include <utility>

#include "base/expect.h"
#include "read/text/calls.h"

namespace hbplan::bash {
namespace {

bool ends_word(char c) {
  return is_blank(c) || std::string_view("\n;&|()<>").find(c) != std::string_view::npos;
}

// The word that closes the block which `word` opens; empty if it opens none.
std::string_view closer_of(std::string_view word) {
  if (word == "for" || word == "while" || word == "until") return "done";
  return word == "if" ? "fi" : word == "case" ? "esac" : word == "{" ? "}" : "";
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  std::vector<Command> parse() {
    while ((at_ = skip_while(text_, at_, is_blank)) < text_.size()) {
      if (text_[at_] == '#') {
        at_ = line_end(text_, at_);
      } else if (take("\\\n") || take("\\\r\n")) {
        continue;
      } else if (take("<<<")) {
        commands_.back().has_here_string = true;
      } else if (const size_t length = arithmetic_length()) {
        commands_.back().words.push_back({at_, at_ + length});
        at_ += length;
        end_command();
      } else if (const bool joins_streams = take(">&");
                 joins_streams || take("&>") || take(">>") || take(">")) {
        commands_.back().writes_file = commands_.back().writes_file || !joins_streams;
        at_ = skip_while(text_, at_, is_blank);
        take_word();
      } else if (take("<<")) {
        open_heredoc();
      } else if (take("&&") || take("||")) {
        end_command();
        commands_.back().is_conditional = true;
      } else if (take("\n")) {
        end_command();
        read_heredocs();
      } else if (take("()")) {
        commands_.back().defines_function = true;
        end_command();
      } else if (!ends_word(text_[at_])) {
        add_word();
      } else if (text_[at_++] != '<') {
        commands_.back().is_piped = text_[at_ - 1] == '|';
        end_command();
      }
    }
    return std::move(commands_);
  }

 private:
  struct Pending {
    size_t command;
    std::string delimiter;
    bool expands;
  };

  bool take(std::string_view mark) {
    if (!text_.substr(at_).starts_with(mark)) return false;
    at_ += mark.size();
    return true;
  }

  void end_command() {
    if (!commands_.back().words.empty() || !commands_.back().heredocs.empty()) commands_.emplace_back();
  }

  // Of the `((...))` that starts here and ends on this line; 0 if there is none.
  [[nodiscard]] size_t arithmetic_length() const {
    constexpr size_t kLongest = 500;
    const std::string_view rest = text_.substr(at_, kLongest);
    if (!rest.starts_with("((")) return 0;
    size_t end = 2;
    for (size_t open = 2; open > 1 && end < rest.size() && rest[end] != '\n'; ++end) {
      if (rest[end] == '(') ++open;
      if (rest[end] == ')') --open;
    }
    return rest.substr(end - 1).starts_with("))") ? end + 1 : 0;
  }

  // Whether the quote here, which would run on to `end`, is more likely an apostrophe or was left open. If it
  // was, what seems to close it is the opening quote of a later word.
  [[nodiscard]] bool is_stray_quote(size_t word_start, size_t end) const {
    const char quote = text_[at_];
    if ((quote != '\'' && quote != '"' && quote != '`') ||
        text_.substr(at_, end - at_).find('\n') == std::string_view::npos)
      return false;
    if (end == text_.size() && text_.back() != quote) return true;
    const std::vector<Place>& words = commands_.back().words;
    const std::string_view command =
        words.empty() ? "" : text_.substr(words[0].begin, words[0].end - words[0].begin);
    const size_t name_end = skip_while(text_, word_start, is_word_character);
    if (command == "echo" || command == "printf" || (words.empty() && text_[name_end] == '=')) return false;
    return (at_ > word_start && is_word_character(text_[at_ - 1])) ||
           (end < text_.size() && is_word_character(text_[end]));
  }

  std::string_view take_word() {
    const size_t start = at_;
    while (at_ < text_.size() && !ends_word(text_[at_])) {
      const size_t end = skip_unit(text_, at_);
      const bool is_stray = end - at_ <= rereading_allowed_ && is_stray_quote(start, end);
      if (is_stray) rereading_allowed_ -= end - at_;
      at_ = is_stray ? line_end(text_, at_) : end;
    }
    if (at_ > start && text_[at_ - 1] == '=' && take("(")) {  // An array.
      while (at_ < text_.size() && !take(")"))
        at_ = text_[at_] == '#' ? line_end(text_, at_) : skip_unit(text_, at_);
    }
    return text_.substr(start, at_ - start);
  }

  void add_word() {
    const std::string_view word = take_word();
    Command& command = commands_.back();
    const bool is_first = command.words.empty();
    if (word.size() == 1 && is_digit(word[0]) && text_.substr(at_).starts_with('>')) return;  // As in 2>&1.
    if (is_first && word == "do") command.follows_do = true;
    if (is_first && (word == "then" || word == "do" || word == "!")) return;
    if (is_first && word == "function") {
      command.defines_function = true;
      return;
    }
    command.words.push_back({at_ - word.size(), at_});
    if (is_first) follow_blocks(word);
  }

  // The first word of a command may open or close a block.
  void follow_blocks(std::string_view word) {
    if (!open_.empty() && word == open_.back().second) {
      commands_[open_.back().first].block_end = commands_.size() - 1;
      open_.pop_back();
    }
    if (!closer_of(word).empty()) open_.emplace_back(commands_.size() - 1, closer_of(word));
    const bool stands_alone = commands_.back().defines_function || word == "{" || word == "if" ||
                              word == "elif" || word == "else" || word == "while" || word == "until";
    if (stands_alone) end_command();
  }

  void open_heredoc() {
    take("-");
    at_ = skip_while(text_, at_, is_blank);
    std::string delimiter(take_word());
    const bool is_quoted =
        std::erase_if(delimiter, [](char c) { return c == '\'' || c == '"' || c == '\\'; }) > 0;
    if (delimiter.empty() || is_digit(delimiter[0])) return;  // A shift, in arithmetic.
    commands_.back().heredocs.emplace_back();
    pending_.push_back({commands_.size() - 1, delimiter, !is_quoted});
  }

  void read_heredocs() {
    for (const Pending& heredoc : std::exchange(pending_, {})) {
      const size_t start = at_;
      while (at_ < text_.size() && trim(text_.substr(at_, line_end(text_, at_) - at_)) != heredoc.delimiter)
        at_ = std::min(line_end(text_, at_) + 1, text_.size());
      commands_[heredoc.command].heredocs.back() = {{start, at_}, heredoc.expands};
      at_ = line_end(text_, at_);
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  size_t rereading_allowed_ = 16 * text_.size() + 100'000;  // What a stray quote ran over is read again.
  std::vector<Command> commands_{1};
  std::vector<Pending> pending_;
  std::vector<std::pair<size_t, std::string_view>> open_;
};

// What closes the `$(`, `${` or `$'` that these two characters open; 0 if they open none.
char closer_after_dollar(char c, char next, bool is_code) {
  if (c != '$') return '\0';
  return next == '(' ? ')' : next == '{' ? '}' : next == '\'' && is_code ? '\'' : '\0';
}

// Whether `c` opens a nested part, in a part that `inside` closes.
bool opens_nested(char c, char inside) {
  return c == '`' || (c == '"' && inside != '`') || (c == '(' && inside == ')');
}

}  // namespace

size_t skip_unit(std::string_view text, size_t at) {
  expect(at < text.size());
  std::string closers;
  do {
    const char c = text[at++], inside = closers.empty() ? '\0' : closers.back();
    const char next = at < text.size() ? text[at] : '\0';
    const bool is_code = inside != '"' && inside != '\'' && inside != '`';
    if (c == '\\') {
      ++at;
    } else if (!closers.empty() && c == inside) {
      closers.pop_back();
    } else if (inside == '\'') {
      continue;
    } else if (const char closer = closer_after_dollar(c, next, is_code); closer != '\0') {
      closers += closer;
      ++at;
    } else if (c == '\'' && is_code) {
      at = std::min(text.find('\'', at), text.size()) + 1;
    } else if (opens_nested(c, inside)) {
      closers += c == '(' ? ')' : c;
    }
  } while (!closers.empty() && at < text.size());
  return std::min(at, text.size());
}

std::string_view text_at(const Snippet& code, Place place) {
  return std::string_view(code.text()).substr(place.begin, place.end - place.begin);
}

size_t skip_subscript(std::string_view text, size_t at) {
  size_t open = 0;
  for (size_t end = at; end < text.size() && text[at] == '['; ++end) {
    if (text[end] == '[') ++open;
    if (text[end] == ']' && --open == 0) return end + 1;
  }
  return at;
}

std::vector<Command> parse_commands(std::string_view text) { return Parser(text).parse(); }

std::string_view Program::word(size_t command, size_t index) const {
  if (command >= commands.size() || index >= commands[command].words.size()) return "";
  return text_at(code, commands[command].words[index]);
}

bool Program::starts_plain_shell(size_t command) const {
  if (command >= commands.size()) return false;
  size_t end = commands[command].words.size();
  if (end > 0 && commands[command].has_here_string) --end;
  while (end > 0 && word(command, end - 1).starts_with('-')) --end;
  return end >= 2 && word(command, end - 1) == "shell" &&
         to_lower(word(command, end - 2)).find("hbase") != std::string::npos;
}

bool Program::leaves_loop_early(size_t command) const {
  for (size_t i = command; i < commands[command].block_end; ++i) {
    if (word(i, 0) == "break" || word(i, 0) == "continue") return true;
  }
  return false;
}

}  // namespace hbplan::bash
