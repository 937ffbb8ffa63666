// Tells when a Bash script gives `hbase shell` statements that are not in the script.
#pragma once

#include "read/bash/syntax.h"
#include "read/text/budget.h"
#include "read/text/snippet.h"

namespace hbplan::bash {

class ShellInputs {
 public:
  explicit ShellInputs(std::string_view script = "");

  // The script has written statements that did not go straight to the shell, so a file may hold them.
  void note_saved_statements() { has_saved_statements_ = true; }

  // For `hbase shell FILE`, `hbase shell < FILE`, `cat FILE | hbase shell` and `PROGRAM | hbase shell`,
  // unless the script writes the file. Throws LimitExceeded.
  bool is_unseen(const Program& program, size_t index, Budget& budget) const;

 private:
  bool is_unseen_file(std::string_view word, Budget& budget) const;

  std::string plain_script_;
  bool has_saved_statements_ = false;
};

}  // namespace hbplan::bash
