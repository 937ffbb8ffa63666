// Cuts a shell script into simple commands, as far as finding the text that it sends to HBase needs.
#pragma once

#include <optional>

#include "ddl/text/snippet.h"

namespace hbplan {

// Its places are offsets in the text that was parsed.
struct BashCommand {
  struct Heredoc {
    Place body;
    bool expands;
  };

  std::vector<Place> words;  // A keyword or a brace that opens or closes a block is a command of its own.
  std::vector<Heredoc> heredocs;
  bool is_piped = false;          // Into the next command.
  bool is_conditional = false;    // It follows && or ||.
  bool defines_function = false;  // Its one word is the name.
  size_t block_end = 0;           // For one that opens a block: the index of the one that closes it.
};

std::vector<BashCommand> parse_bash(std::string_view text);

// The offset after the quoted text, escape or substitution that starts at `at`, or after one character.
size_t skip_bash_unit(std::string_view text, size_t at);

}  // namespace hbplan
