#include "cli/command.h"

#include "base/units.h"

namespace hbplan {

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
      rules_command(),     //
  };
}

}  // namespace hbplan
