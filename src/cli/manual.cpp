// The man page and shell completion, made from the commands' definitions.
#include "base/resources.h"
#include "base/template.h"
#include "base/text.h"
#include "cli/output.h"

namespace hbplan {
namespace {

std::string escape_roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "`", "\\(ga");
}

// Inside single quotes, and the brackets of an _arguments spec.
std::string escape_zsh(std::string_view text) {
  std::string escaped(text);
  for (const std::string mark : {"\\", "[", "]", ":"}) escaped = replace_all(escaped, mark, "\\" + mark);
  return replace_all(escaped, "'", "'\\''");
}

View view_of(const Option& option) {
  const bool is_list = option.kind == Option::Kind::list;
  return View()
      .set("name", std::string(option.name))
      .set("short", std::string(option.short_name))
      .set("help", std::string(option.help))
      .set("value", option.value_name())
      .set("choices", join(option.choices, " "))
      .flag("files", option.kind == Option::Kind::path || (is_list && option.name == "PATH"))
      .flag("repeats", is_list)
      .flag("optional", option.optional);
}

Exit run_manual(const Arguments& arguments) {
  std::vector<View> commands;
  for (const Command& command : all_commands()) {
    std::vector<View> positionals, options;
    for (const Option& option : command.options)
      (option.is_positional() ? positionals : options).push_back(view_of(option));
    commands.push_back(View()
                           .set("command", std::string(command.name))
                           .set("summary", std::string(command.summary))
                           .set("example", std::string(command.example))
                           .set("positionals", positionals)
                           .set("options", options));
  }
  const View view = View()
                        .set("version", std::string(version()))
                        .set("purpose", kPurpose)
                        .set("exit_status", kExitStatus)
                        .set("commands", commands);
  const std::string format = arguments.text("--format");
  // The bash script holds only names, which need no escaping.
  print_result(arguments, render(fmt::format("src/cli/manual.{}.mustache", format), view,
                                 format == "man" ? escape_roff : escape_zsh));
  return Exit::passed;
}

}  // namespace

Command manual_command() {
  return {"manual",
          "Write the man page, or completion for a shell",
          "source <(hbplan manual --format bash)",
          {format_option({"man", "bash", "zsh"}), output_option()},
          run_manual};
}

}  // namespace hbplan
