// Cuts a shell script into simple commands, as far as finding the text that it sends to HBase needs.
#pragma once

#include <optional>

#include "read/text/snippet.h"

namespace hbplan::bash {

// Its places are offsets in the text that was parsed.
struct Command {
  struct Heredoc {
    Place body;
    bool expands;
  };

  // A keyword or a brace that opens or closes a block is a command of its own, and `((...))` is one word.
  std::vector<Place> words;
  std::vector<Heredoc> heredocs;
  bool has_here_string = false;  // Its last word follows `<<<`.
  bool writes_file = false;
  bool follows_do = false;
  bool is_piped = false;          // Into the next command.
  bool is_conditional = false;    // It follows && or ||.
  bool defines_function = false;  // Its one word is the name.
  size_t block_end = 0;           // For one that opens a block: the index of the one that closes it.
};

// Notes and SQL may stand among the commands: a stray quote in them costs only the rest of its line.
std::vector<Command> parse_commands(std::string_view text);

struct Program {
  explicit Program(Snippet text) : code(std::move(text)), commands(parse_commands(code.text())) {}

  // As written; empty if there is no such word.
  [[nodiscard]] std::string_view word(size_t command, size_t index) const;
  // Whether the command is `hbase shell`, with no file of code to load first.
  [[nodiscard]] bool starts_plain_shell(size_t command) const;
  // Whether a `break` or a `continue` stands in the block that the command opens.
  [[nodiscard]] bool leaves_loop_early(size_t command) const;

  Snippet code;
  std::vector<Command> commands;
};

// The offset after the quoted text, escape or substitution that starts at `at`, or after one character.
size_t skip_unit(std::string_view text, size_t at);

// The offset after the `[...]` at `at`; `at` itself if there is none.
size_t skip_subscript(std::string_view text, size_t at);

std::string_view text_at(const Snippet& code, Place place);

}  // namespace hbplan::bash
