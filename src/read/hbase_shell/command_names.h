// Which names a script can call: the shell's commands, Ruby's own methods, and what the script may define.
#pragma once

#include <set>
#include <string>

#include "spec/attributes.h"

namespace hbplan::hbase_shell {

bool is_shell_command(std::string_view name, HBaseVersion version);

// What to write in place of a name that is no command.
std::string help_for_command(std::string_view name, HBaseVersion version);

class CallableNames {
 public:
  // `script` is the whole file, with any text around its statements.
  CallableNames(std::string_view script, HBaseVersion version);

  // False only if a call of that name is sure to fail.
  [[nodiscard]] bool may_have(std::string_view name) const;

 private:
  HBaseVersion version_;
  std::set<std::string, std::less<>> defined_;
  bool has_any_name_ = false;  // The script loads code, or makes methods as it runs.
};

}  // namespace hbplan::hbase_shell
