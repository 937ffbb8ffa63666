#include "read/bash/shell_inputs.h"

#include <algorithm>

#include "read/text/calls.h"

namespace hbplan::bash {
namespace {

// So that `> "${F}"` holds `>$F`.
std::string without_quoting(std::string_view text) {
  std::string plain = replace_all(text, "./", "");
  std::erase_if(plain, [](char c) { return is_blank(c) || c == '"' || c == '\'' || c == '{' || c == '}'; });
  return plain;
}

// The index of the word after `hbase shell`; 0 for any other command.
size_t after_hbase_shell(const Program& program, size_t index) {
  const std::string_view name = program.word(index, 0);
  if (name == "echo" || name == "printf") return 0;
  for (size_t i = 1; !program.word(index, i).empty(); ++i) {
    if (program.word(index, i) == "shell" &&
        to_lower(program.word(index, i - 1)).find("hbase") != std::string::npos)
      return i + 1;
  }
  return 0;
}

// What these print is read where it is written, or holds no statement.
bool has_known_output(std::string_view name) {
  constexpr std::string_view kNames[]{"", "echo", "printf", "yes", "done", "}", "fi", "esac"};
  return std::ranges::count(kNames, name) > 0;
}

}  // namespace

ShellInputs::ShellInputs(std::string_view script) : plain_script_(without_quoting(script)) {}

bool ShellInputs::is_unseen_file(std::string_view word, Budget& budget) const {
  const std::string name = without_quoting(word);
  // The 2 of `2>&1` is a word too.
  if (name.starts_with('-') || name.starts_with("/dev/") || std::ranges::all_of(name, is_digit)) return false;
  budget.charge(100 + plain_script_.size() / 16);
  for (const char* writer : {">", "tee", "tee-a"}) {
    if (plain_script_.find(writer + name) != std::string::npos) return false;
  }
  // A variable may be another name for a file that the script has written.
  return name.find('$') == std::string::npos || !has_saved_statements_;
}

bool ShellInputs::is_unseen(const Program& program, size_t index, Budget& budget) const {
  const Command& command = program.commands[index];
  const std::string_view name = program.word(index, 0);
  const bool is_fed = command.has_here_string || !command.heredocs.empty() ||
                      (index > 0 && program.commands[index - 1].is_piped);
  size_t first_file = after_hbase_shell(program, index);
  if (first_file == 0) {
    if (!command.is_piped || after_hbase_shell(program, index + 1) == 0) return false;
    if (name != "cat") return !has_known_output(name) && !is_fed && !has_saved_statements_;
    first_file = 1;
  }
  for (size_t i = first_file; i + (command.has_here_string ? 1 : 0) < command.words.size(); ++i) {
    const std::string_view word = program.word(index, i);
    // Beside another input, the shell's arguments are likelier to be options, unless they look like a file.
    const bool may_be_file = name == "cat" || !is_fed || word.find_first_of("./") != std::string_view::npos;
    if (may_be_file && is_unseen_file(word, budget)) return true;
  }
  return false;
}

}  // namespace hbplan::bash
