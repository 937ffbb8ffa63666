#include "cli/command.h"

#include "base/text.h"
#include "base/units.h"

namespace hbplan {

std::string Option::value_name() const {
  if (is_positional() || kind == Kind::flag) return "";
  if (!choices.empty()) return join(choices, "|");
  return kind == Kind::integer ? "N" : kind == Kind::path ? "PATH" : "TEXT";
}

std::optional<int64_t> Arguments::integer(std::string_view name) const { return parse_integer(text(name)); }

const std::vector<std::string>& Arguments::list(std::string_view name) const {
  static const std::vector<std::string> none;
  const auto found = values.find(name);
  return found == values.end() ? none : found->second;
}

std::vector<Command> all_commands() {
  return {
      review_command(),    //
      lint_command(),      //
      splits_command(),    //
      ddl_command(),       //
      simulate_command(),  //
      advise_command(),    //
      key_command(),       //
      codegen_command(),   //
      import_command(),    //
      diff_command(),      //
      init_command(),      //
      rules_command(),     //
      manual_command(),    //
  };
}

}  // namespace hbplan
