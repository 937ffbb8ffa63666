#include "ddl/text/bash.h"

#include <algorithm>
#include <memory>
#include <set>

#include "ddl/restore.h"
#include "ddl/text/bash_syntax.h"
#include "ddl/text/bash_words.h"
#include "ddl/text/calls.h"

namespace hbplan {
namespace {

struct Program {
  explicit Program(Snippet text) : code(std::move(text)), commands(parse_bash(code.text())) {}

  [[nodiscard]] std::string_view word(size_t command, size_t index) const {
    if (command >= commands.size() || index >= commands[command].words.size()) return "";
    const Place place = commands[command].words[index];
    return std::string_view(code.text()).substr(place.begin, place.end - place.begin);
  }

  Snippet code;
  std::vector<BashCommand> commands;
};
using ProgramPointer = std::shared_ptr<const Program>;

// Whether a statement starts in the text, and not only a sentence about one.
bool holds_statement(std::string_view text, bool must_be_clear) {
  for (auto call = find_call(text); call; call = find_call(text, call->offset + 1)) {
    const std::string_view before = text.substr(0, call->offset);
    const size_t last = before.find_last_not_of(" \t");
    const bool starts = last == std::string_view::npos ||
                        std::string_view("\n;={|").find(before[last]) != std::string_view::npos;
    if (!must_be_clear || (starts && call->is_clear)) return true;
  }
  return false;
}

class BashReader {
 public:
  explicit BashReader(Heap& budget)
      : budget_(budget), words_(budget, [this](const Snippet& code) { return output_of(code); }) {}

  std::vector<Passage> read(const Snippet& script) {
    bool is_complete = true;
    try {
      run_text(script);
      is_conditional_ = true;
      for (const auto& [name, function] : functions_) {
        if (!function.is_called) call(name, {});
      }
    } catch (const LimitExceeded&) {
      is_complete = false;
    }
    if (!passages_.empty() || !is_complete || feeds_hbase_shell(script.text())) name_the_rest(script);
    return std::move(passages_);
  }

 private:
  struct Function {
    ProgramPointer program;
    size_t first, end;
    bool is_called = false;
  };

  void name_the_rest(const Snippet& script) {
    std::set<size_t> seen;
    for (const Passage& passage : passages_) {
      const std::string_view text = passage.snippet.text();
      for (auto call = find_call(text); call; call = find_call(text, call->offset + 1))
        seen.insert(passage.snippet.place(call->offset, call->offset).begin);
    }
    const std::string_view text = script.text();
    for (size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
      const std::string_view line = text.substr(at, line_end(text, at) - at);
      const std::optional<Call> call = trim(line).starts_with('#') ? std::nullopt : find_call(line);
      if (call && call->is_clear && call->defines_table() &&
          !seen.contains(script.place(at + call->offset, 0).begin))
        passages_.push_back({Passage::Kind::unread, script.slice(at + call->offset, at + line.size())});
    }
  }

  void run_text(const Snippet& code) {
    budget_.charge(code.text().size());
    const auto program = std::make_shared<const Program>(code);
    run(program, 0, program->commands.size());
  }

  // Of all that a substitution may print, only `echo` alone or through `tr` is worked out.
  std::optional<std::string> output_of(const Snippet& code) {
    const Program program(code);
    const bool raises = program.word(1, 0) == "tr" &&
                        program.word(1, 2).find_first_of("Au") != std::string_view::npos &&
                        (program.word(1, 1).find("a-z") != std::string_view::npos ||
                         program.word(1, 1).find("lower") != std::string_view::npos);
    if (program.word(0, 0) == "echo" && program.commands[0].words.size() == 2 &&
        program.word(raises ? 2 : 1, 0).empty()) {
      const Snippet text = words_.expand(code, program.commands[0].words[1]);
      if (text.is_known()) return raises ? to_upper(text.text()) : text.text();
    }
    run_text(code);
    return std::nullopt;
  }

  void assign(std::string_view name, std::vector<Snippet> values) {
    assigned_.emplace_back(name);
    words_.variables[std::string(name)] = std::move(values);
  }

  // What is assigned where it may not run holds there, and is unknown afterwards.
  template <typename Work>
  void perhaps(Work work) {
    const Restore conditional(is_conditional_, true);
    const size_t first = assigned_.size();
    work();
    for (size_t i = first; i < assigned_.size(); ++i) words_.variables[assigned_[i]].clear();
    assigned_.resize(first);
  }

  void run(const ProgramPointer& program, size_t first, size_t end) {
    const Restore depth(depth_, depth_ + 1);
    if (depth_ > kMaxNesting) throw LimitExceeded();
    for (size_t i = first; i < end; ++i) {
      budget_.charge(1);
      const BashCommand& command = program->commands[i];
      const std::string_view name = program->word(i, 0);
      const size_t body = i + 1;
      if (command.defines_function && body < end && program->commands[body].block_end > 0) {
        i = program->commands[body].block_end;
        functions_[std::string(name)] = {program, body + 1, i};
      } else if (command.block_end > 0 && name == "for") {
        run_for(program, std::exchange(i, command.block_end));
      } else if (command.block_end > 0 && (name != "{" || command.is_conditional)) {
        perhaps([&] { run(program, body, i = command.block_end); });
      } else if (command.is_conditional) {
        perhaps([&] { run_simple(*program, i); });
      } else {
        run_simple(*program, i);
      }
    }
  }

  void run_for(const ProgramPointer& program, size_t index) {
    const BashCommand& command = program->commands[index];
    std::vector<Snippet> items;
    for (size_t i = 3; i < command.words.size(); ++i) {
      for (Snippet& item : words_.expand_list(program->code, command.words[i]))
        items.push_back(std::move(item));
    }
    const auto run_body = [&](std::vector<Snippet> value) {
      assign(program->word(index, 1), std::move(value));
      run(program, index + 1, command.block_end);
    };
    if (items.empty() ||
        !std::all_of(items.begin(), items.end(), [](const Snippet& item) { return item.is_known(); }))
      return perhaps([&] { run_body({}); });
    for (const Snippet& item : items) run_body({item});
  }

  void call(const std::string& name, const std::vector<Snippet>& arguments) {
    functions_[name].is_called = true;
    const Function function = functions_[name];
    std::map<std::string, std::vector<Snippet>, std::less<>> outer;
    for (const char key : std::string_view("@123456789"))
      outer.insert(words_.variables.extract(std::string(1, key)));
    words_.variables["@"] = arguments;
    for (size_t i = 0; i < std::min<size_t>(arguments.size(), 9); ++i)
      words_.variables[std::to_string(i + 1)] = {arguments[i]};
    run(function.program, function.first, function.end);
    forget_arguments();
    words_.variables.merge(outer);
  }

  void forget_arguments() {
    for (const char key : std::string_view("@123456789")) words_.variables.erase(std::string(1, key));
  }

  bool run_assignment(const Program& program, Place word) {
    const std::string_view text =
        std::string_view(program.code.text()).substr(word.begin, word.end - word.begin);
    const std::string_view name = text.substr(0, skip_while(text, 0, is_word_character));
    const std::string_view rest = text.substr(name.size());
    if (name.empty() || rest.find_first_of("+=[") != 0) return false;
    std::vector<Snippet> values;
    if (rest.starts_with("=(") && rest.ends_with(')')) {
      const Program items(program.code.slice(word.begin + name.size() + 2, word.end - 1));
      for (const BashCommand& line : items.commands) {
        for (const Place item : line.words) {
          for (Snippet& value : words_.expand_list(items.code, item)) values.push_back(std::move(value));
        }
      }
    } else if (rest.starts_with('=')) {
      values = {words_.expand(program.code, {word.begin + name.size() + 1, word.end})};
    }
    assign(name, std::move(values));
    return true;
  }

  void run_simple(const Program& program, size_t index) {
    const BashCommand& command = program.commands[index];
    const std::string_view keyword = program.word(index, 0);
    const bool declares =
        keyword == "export" || keyword == "local" || keyword == "readonly" || keyword == "declare";
    size_t first = declares ? (program.word(index, 1).starts_with('-') ? 2 : 1) : 0;
    while (first < command.words.size() && run_assignment(program, command.words[first])) ++first;
    const std::string name(program.word(index, first));
    std::vector<Snippet> arguments;
    for (size_t i = first + 1; i < command.words.size(); ++i)
      arguments.push_back(words_.expand(program.code, command.words[i]));
    if (name == "shift") forget_arguments();
    if (name == "read" || name == "unset") {
      for (const Snippet& variable : arguments) assign(variable.text(), {});
    }
    const size_t count = passages_.size();
    if (functions_.contains(name)) call(name, arguments);
    if (name == "echo" || name == "printf") {
      const bool reaches_shell = command.is_piped && program.word(index + 1, 1) == "shell";
      offer(name == "echo" ? echoed(arguments) : printed(arguments), !reaches_shell, false);
    } else if (passages_.size() == count && name != "[" && name != "[[") {
      for (const Snippet& argument : arguments) offer(argument, true, true);
    }
    for (const BashCommand::Heredoc& heredoc : command.heredocs) {
      offer(heredoc.expands ? words_.expand(program.code, heredoc.body, BashWords::Quoting::heredoc)
                            : program.code.slice(heredoc.body.begin, heredoc.body.end),
            false, true);
    }
  }

  static Snippet echoed(const std::vector<Snippet>& arguments) {
    Snippet text;
    bool decodes = false;
    for (const Snippet& argument : arguments) {
      const std::string& word = argument.text();
      if (text.text().empty() && word.starts_with('-') &&
          word.find_first_not_of("-neE") == std::string::npos) {
        decodes = decodes || word.find('e') != std::string::npos;
        continue;
      }
      if (!text.text().empty()) text.substitute(" ", argument.place(0, 0));
      text.append(argument);
    }
    return decodes ? decode_backslashes(text) : text;
  }

  // Knows `%s` and `%d`, and leaves any other format to be named as unread.
  Snippet printed(const std::vector<Snippet>& arguments) {
    if (arguments.empty()) return {};
    const Snippet format = decode_backslashes(arguments[0]);
    const std::string_view pattern = format.text();
    Snippet text;
    size_t next = 1;
    do {
      budget_.charge(pattern.size());
      for (size_t at = 0; at < pattern.size(); at += 2) {
        text.append(format, at, pattern.find('%', at));
        at = pattern.find('%', at);
        if (at == std::string_view::npos) break;
        const std::string_view type = pattern.substr(at + 1, 1);
        if (type != "%" && ((type != "s" && type != "d") || next == arguments.size())) return {};
        text.append(type == "%" ? format.slice(at, at + 1) : arguments[next++]);
      }
    } while (next > 1 && next < arguments.size());
    return text;
  }

  void offer(Snippet text, bool must_be_clear, bool may_be_bash) {
    if (may_be_bash && feeds_hbase_shell(text.text())) return run_text(text);
    // One statement may be echoed into a file a line at a time.
    const std::string_view last = passages_.empty() ? "" : trim(passages_.back().snippet.text());
    const bool continues =
        !may_be_bash && !last.empty() && std::string_view(",[{").find(last.back()) != std::string_view::npos;
    text.end_line();
    if (continues) {
      passages_.back().snippet.append(text);
    } else if (holds_statement(text.text(), must_be_clear)) {
      budget_.charge(100);
      passages_.push_back(
          {.kind = Passage::Kind::script, .snippet = std::move(text), .is_conditional = is_conditional_});
    }
  }

  Heap& budget_;
  BashWords words_;
  std::map<std::string, Function> functions_;
  std::vector<std::string> assigned_;
  std::vector<Passage> passages_;
  bool is_conditional_ = false;
  size_t depth_ = 0;
};

}  // namespace

bool feeds_hbase_shell(std::string_view text) {
  for (size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
    const std::string_view line = trim(text.substr(at, line_end(text, at) - at));
    const size_t shell = line.rfind(" shell");
    const std::string_view before = line.substr(0, shell == std::string_view::npos ? 0 : shell);
    if (line.starts_with('#') || line.starts_with('|') || to_lower(before).find("hbase") == std::string::npos)
      continue;
    if (before.find('|') != std::string_view::npos || line.find("<<") != std::string_view::npos) return true;
  }
  return false;
}

std::vector<Passage> find_bash_passages(const Snippet& script, Heap& budget) {
  budget.start_statement(script.text().size());
  return BashReader(budget).read(script);
}

}  // namespace hbplan
