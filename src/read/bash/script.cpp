#include "read/bash/script.h"

#include <algorithm>
#include <memory>
#include <set>

#include "read/bash/output.h"
#include "read/bash/shell_inputs.h"
#include "read/bash/syntax.h"
#include "read/bash/words.h"
#include "read/text/calls.h"
#include "read/text/restore.h"

namespace hbplan::bash {
namespace {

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

class ScriptWalker {
 public:
  explicit ScriptWalker(Budget& budget)
      : budget_(budget), words_(budget, [this](const Snippet& code) { return output_of(code); }) {}

  std::vector<Passage> read(const Snippet& script) {
    bool is_complete = true;
    inputs_ = ShellInputs(script.text());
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

  // What is known of a text that may hold statements.
  struct Offer {
    bool must_be_clear = false;
    bool may_be_bash = false;
    bool is_shell_input = false;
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

  // Of all that a substitution may print, only `echo`, `printf` and `seq` are worked out, alone or through a
  // `tr` to upper case.
  std::optional<std::string> output_of(const Snippet& code) {
    const Program program(code);
    const bool raises = program.word(1, 0) == "tr" &&
                        program.word(1, 2).find_first_of("Au") != std::string_view::npos &&
                        (program.word(1, 1).find("a-z") != std::string_view::npos ||
                         program.word(1, 1).find("lower") != std::string_view::npos);
    const std::string_view name = program.word(0, 0);
    if ((name == "echo" || name == "printf" || name == "seq") && program.word(raises ? 2 : 1, 0).empty()) {
      const std::vector<Snippet> arguments = words_.expand_all(program, 0, 1);
      const std::optional<Snippet> text = name == "echo"     ? echo_output(arguments)
                                          : name == "printf" ? printf_output(arguments, budget_)
                                                             : seq_output(arguments, budget_);
      // Output that holds a statement is not returned: a plain string has no places in the file for findings.
      if (text && text->is_known() && !find_call(text->text()))
        return raises ? to_upper(text->text()) : text->text();
    }
    run_text(code);
    return std::nullopt;
  }

  template <typename Work>
  void perhaps(const Work& work) {
    const Restore conditional(is_conditional_, true);
    words_.variables.perhaps(work);
  }

  void run(const ProgramPointer& program, size_t first, size_t end) {
    const Restore depth(depth_, depth_ + 1);
    if (depth_ > kMaxNesting) throw LimitExceeded();
    for (size_t i = first; i < end; ++i) {
      budget_.charge(1);
      const Command& command = program->commands[i];
      const std::string_view name = program->word(i, 0);
      const size_t body = i + 1;
      if (command.defines_function && body < end && program->commands[body].block_end > 0) {
        i = program->commands[body].block_end;
        functions_[std::string(name)] = {program, body + 1, i};
      } else if (command.block_end > 0 && (name == "for" || name == "while" || name == "until")) {
        const size_t loop = std::exchange(i, command.block_end);
        budget_.charge(i - loop);
        if (command.is_conditional || program->leaves_loop_early(loop)) {
          perhaps([&] { run_loop(program, loop); });
        } else {
          run_loop(program, loop);
        }
      } else if (command.block_end > 0 && (name != "{" || command.is_conditional)) {
        perhaps([&] { run(program, body, i = command.block_end); });
      } else if (command.is_conditional) {
        perhaps([&] { run_simple(*program, i); });
      } else {
        run_simple(*program, i);
      }
    }
  }

  // A loop that loads a million test rows must leave enough steps for the statements after it.
  bool take_rounds(size_t count) {
    if (rounds_ + count > kMostRounds) return false;
    rounds_ += count;
    return true;
  }

  void run_loop(const ProgramPointer& program, size_t index) {
    const Command& command = program->commands[index];
    const auto run_body = [&] { run(program, index + 1, command.block_end); };
    if (program->word(index, 0) != "for") return run_while(program, index);
    if (program->word(index, 1).starts_with("((")) return run_counting_for(*program, index, run_body);
    const std::vector<Snippet> items = words_.expand_all(*program, index, 3);
    const std::string_view name = program->word(index, 1);
    if (items.empty() || !std::ranges::all_of(items, &Snippet::is_known) || !take_rounds(items.size())) {
      words_.variables.forget(name);
      return perhaps(run_body);
    }
    for (const Snippet& item : items) {
      words_.variables.set(name, item);
      run_body();
    }
  }

  // for ((start; test; step))
  void run_counting_for(const Program& program, size_t index, const std::function<void()>& run_body) {
    const std::string_view word = program.word(index, 1);
    const std::vector<std::string_view> parts = split(word.substr(2, word.size() - 4), ';');
    if (parts.size() != 3) return perhaps(run_body);
    const auto evaluate = [&](std::string_view part) {
      const size_t begin = part.data() - program.code.text().data();
      return words_.arithmetic(program.code, {begin, begin + part.size()});
    };
    evaluate(parts[0]);
    std::optional<int64_t> goes_on;
    while ((goes_on = evaluate(parts[1])).value_or(0) != 0 && take_rounds(1)) {
      run_body();
      evaluate(parts[2]);
    }
    if (goes_on == 0) return;
    words_.variables.perhaps([&] { evaluate(parts[2]); });  // What the step changes is then unknown.
    perhaps(run_body);
  }

  // `((i < 3))` or `[ $i -lt 3 ]` as arithmetic; empty for any other command.
  std::string comparison_in(const Program& program, size_t index) {
    constexpr std::pair<std::string_view, std::string_view> kTests[]{
        {"-lt", "<"}, {"-le", "<="}, {"-gt", ">"}, {"-ge", ">="}, {"-eq", "=="}, {"-ne", "!="}};
    const std::vector<Place>& words = program.commands[index].words;
    const auto expanded = [&](size_t i) { return words_.expand(program.code, words[i]).text(); };
    if (program.word(index, 0).starts_with("((")) return expanded(0);
    for (const auto& [test, sign] : kTests) {
      if (words.size() == 5 && program.word(index, 0).starts_with('[') && program.word(index, 2) == test)
        return fmt::format("{}{}{}", expanded(1), sign, expanded(3));
    }
    return "";
  }

  void run_while(const ProgramPointer& program, size_t index) {
    const size_t end = program->commands[index].block_end;
    const bool is_until = program->word(index, 0) == "until";
    // Only a counting loop is run round by round. One that waits or retries depends on the outside world.
    const bool may_count =
        index + 2 <= end && program->commands[index + 2].follows_do && !program->leaves_loop_early(index);
    while (may_count && take_rounds(1)) {
      const auto holds = evaluate_arithmetic(comparison_in(*program, index + 1), words_.variables, budget_);
      if (!holds) break;
      if ((*holds != 0) == is_until) return;
      run(program, index + 2, end);
    }
    if (!comparison_in(*program, index + 1).empty()) {
      // The body is followed once for all rounds, so the counter is unknown in it.
      const bool is_test = program->word(index + 1, 0).starts_with('[');
      std::string_view counter = program->word(index + 1, is_test ? 1 : 0);
      counter.remove_prefix(skip_while(counter, 0, std::not_fn(is_word_character)));
      words_.variables.forget(counter.substr(0, skip_while(counter, 0, is_word_character)));
    }
    perhaps([&] { run(program, index + 1, end); });
  }

  void call(const std::string& name, const std::vector<Snippet>& arguments) {
    functions_[name].is_called = true;
    const Function function = functions_[name];
    words_.variables.with_arguments(arguments, [&] { run(function.program, function.first, function.end); });
  }

  // `first` is the index of the word that names the command.
  std::vector<Snippet> expand_arguments(const Program& program, size_t index, size_t first) {
    const Command& command = program.commands[index];
    std::vector<Snippet> arguments;
    for (size_t i = first + 1; i < command.words.size(); ++i) {
      const bool is_list = program.word(index, first) == "printf" && i > first + 1;
      for (Snippet& argument : is_list ? words_.expand_list(program.code, command.words[i])
                                       : std::vector{words_.expand(program.code, command.words[i])})
        arguments.push_back(std::move(argument));
    }
    return arguments;
  }

  void run_simple(const Program& program, size_t index) {
    const Command& command = program.commands[index];
    if (program.word(index, 0).starts_with("((")) {
      words_.arithmetic(program.code, {command.words[0].begin + 2, command.words[0].end - 2});
      return;
    }
    const size_t first = words_.run_assignments(program, index);
    const std::string name(program.word(index, first));
    const std::vector<Snippet> arguments = expand_arguments(program, index, first);
    words_.run_builtin(name, arguments);
    const size_t count = passages_.size();
    if (functions_.contains(name)) call(name, arguments);
    offer_unseen_input(program, index);
    const bool is_shell = program.starts_plain_shell(index);
    const bool pipes_to_shell = command.is_piped && program.starts_plain_shell(index + 1);
    if (name == "echo" || name == "printf") {
      const bool reaches_shell = command.is_piped && program.word(index + 1, 1) == "shell";
      offer(name == "echo" ? echo_output(arguments) : printf_output(arguments, budget_).value_or(Snippet()),
            {.must_be_clear = !reaches_shell, .is_shell_input = pipes_to_shell});
    } else if (is_shell && command.has_here_string && !arguments.empty()) {
      offer(arguments.back(), {.may_be_bash = true, .is_shell_input = true});
    } else if (passages_.size() == count && name != "[" && name != "[[") {
      for (const Snippet& argument : arguments) offer(argument, {.must_be_clear = true, .may_be_bash = true});
    }
    offer_heredocs(program, index, name == "cat" && arguments.empty(), pipes_to_shell);
  }

  // `is_bare_cat`: the command is a `cat` with no arguments, which passes its heredocs on unchanged.
  void offer_heredocs(const Program& program, size_t index, bool is_bare_cat, bool pipes_to_shell) {
    const Command& command = program.commands[index];
    const bool is_shell = program.starts_plain_shell(index);
    for (const Command::Heredoc& heredoc : command.heredocs) {
      Snippet text = heredoc.expands ? words_.expand(program.code, heredoc.body, Words::Quoting::heredoc)
                                     : program.code.slice(heredoc.body.begin, heredoc.body.end);
      const std::optional<Call> opening = find_call(trim(text.text()));
      const bool is_saved_script =
          command.writes_file && opening && opening->offset == 0 && opening->is_clear;
      if (is_saved_script) inputs_.note_saved_statements();
      const bool is_copied = is_bare_cat && (pipes_to_shell || is_saved_script);
      offer(std::move(text), {.may_be_bash = true, .is_shell_input = is_shell || is_copied});
    }
  }

  // Input from outside the script, as in `hbase shell < FILE`, becomes one unknown statement.
  void offer_unseen_input(const Program& program, size_t index) {
    if (functions_.contains(std::string(program.word(index, 0))) ||
        !inputs_.is_unseen(program, index, budget_))
      return;
    const std::vector<Place>& words = program.commands[index].words;
    const Place place = program.code.place(words.front().begin, words.back().end);
    passages_.push_back({Passage::Kind::script, Snippet::standing_for(std::string(2, kUnknownMark), place)});
  }

  void offer(Snippet text, Offer how) {
    if (how.may_be_bash && feeds_hbase_shell(text.text())) return run_text(text);
    // One statement may be echoed into a file a line at a time.
    const std::string_view last = passages_.empty() ? "" : trim(passages_.back().snippet.text());
    const bool continues = !how.may_be_bash && !last.empty() &&
                           std::string_view(",[{").find(last.back()) != std::string_view::npos;
    text.end_line();
    if (continues) {
      passages_.back().snippet.append(text);
    } else if (how.is_shell_input || holds_statement(text.text(), how.must_be_clear)) {
      budget_.charge(100);
      if (!how.is_shell_input) inputs_.note_saved_statements();
      passages_.push_back({.kind = Passage::Kind::script,
                           .snippet = std::move(text),
                           .is_conditional = is_conditional_,
                           .is_shell_input = how.is_shell_input});
    }
  }

  Budget& budget_;
  Words words_;
  std::map<std::string, Function> functions_;
  std::vector<Passage> passages_;
  ShellInputs inputs_;
  bool is_conditional_ = false;
  size_t depth_ = 0, rounds_ = 0;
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

std::vector<Passage> find_passages(const Snippet& script, Budget& budget) {
  budget.start_statement(script.text().size());
  return ScriptWalker(budget).read(script);
}

}  // namespace hbplan::bash
