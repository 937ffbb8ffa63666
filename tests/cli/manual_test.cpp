#include "base/text.h"
#include "cli/command.h"
#include "support/sandbox.h"

namespace hbplan::testing {
namespace {

TEST_CASE("the man page and the zsh script have every command and option") {
  const Sandbox box;
  const std::string man = replace_all(box.run("hbplan manual").out, "\\-", "-"),
                    zsh = box.run("hbplan manual --format zsh").out;
  for (const Command& command : all_commands()) {
    CHECK(has(man, fmt::format("hbplan \\&{}", command.name)));
    CHECK(has(zsh, fmt::format("argument:{})", command.name)));
    for (const Option& option : command.options) {
      CHECK(has(man, option.name));
      if (!option.is_positional()) CHECK(has(zsh, option.name));
    }
  }
}

TEST_CASE("bash completes commands, options, choices and files") {
  const Sandbox box;
  box.write("my spec.yaml", "");
  const auto complete = [&](std::string_view words) {
    return box
        .run(fmt::format("source <(hbplan manual --format bash); COMP_WORDS=(hbplan {}); "
                         "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); "
                         "_hbplan; printf '<%s>' \"${{COMPREPLY[@]}}\"",
                         words))
        .out;
  };
  CHECK(complete("rev") == "<review>");
  CHECK(complete("review --fa") == "<--fail-on>");
  CHECK(complete("review --format h") == "<html>");
  CHECK(complete("review --format = m") == "<markdown>");
  CHECK(complete("review my") == "<my spec.yaml>");
  CHECK(complete("lint a.yaml my") == "<my spec.yaml>");
  CHECK(complete("review --seed my") == "<>");
  CHECK(complete("init ti") == "<time-series>");
}

}  // namespace
}  // namespace hbplan::testing
