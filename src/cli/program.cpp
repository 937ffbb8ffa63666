// The command line. This is the only file that includes CLI11, which is slow to compile.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <filesystem>

#include "base/files.h"
#include "base/resources.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/output.h"

namespace hbplan {
namespace {

void declare(const Option& option, CLI::App& app) {
  const std::string names = option.short_name.empty() ? std::string(option.name)
                                                      : fmt::format("{},{}", option.short_name, option.name);
  const std::string help(option.help);
  if (option.kind == Option::Kind::flag) {
    app.add_flag(names, help);
    return;
  }
  CLI::Option* declared = app.add_option(names, CLI::callback_t(), help);
  declared->type_name(option.value_name());
  if (option.kind == Option::Kind::list) declared->expected(1, -1)->allow_extra_args(option.is_positional());
  if (!option.is_positional()) declared->take_all();
  declared->required(option.is_positional() && !option.optional);
}

std::vector<std::string> checked_values(const Option& option, const CLI::App& app) {
  std::vector<std::string> values = app.get_option(std::string(option.name))->results();
  if (values.empty() && !option.choices.empty() && !option.is_positional())
    return {std::string(option.choices[0])};
  for (std::string& value : values) {
    if (!option.choices.empty()) value = to_lower(value);
    if (!option.choices.empty() &&
        std::find(option.choices.begin(), option.choices.end(), value) == option.choices.end()) {
      throw Error(fmt::format("`{}` is not a valid {}", value, option.name), suggest(value, option.choices));
    }
    const std::optional<int64_t> number = parse_integer(value);
    if (option.kind == Option::Kind::integer &&
        (!number || *number < option.least || *number > option.most)) {
      throw Error(fmt::format("`{}` is not a valid {}", value, option.name),
                  fmt::format("give a whole number from {} to {}", option.least, option.most));
    }
  }
  return values;
}

[[noreturn]] void refuse_extra(const std::string& word, const std::vector<std::string_view>& known,
                               const std::string& usage) {
  const std::string name = word.substr(0, word.find('='));
  throw Error(fmt::format("unexpected argument `{}`", word),
              nearest_name(name, known) ? suggest(name, known) : fmt::format("see `{} --help`", usage));
}

Exit parse_and_run(int argc, char** argv) {
  CLI::App app(kPurpose, "hbplan");
  app.set_version_flag("--version", fmt::format("hbplan {}", version()));
  app.footer(
      fmt::format("Start with `hbplan review SPEC`; `hbplan COMMAND --help` tells more.\n{}", kExitStatus));
  app.get_formatter()->column_width(28);
  app.allow_extras()->require_subcommand(0, 1);
  const std::vector<Command> commands = all_commands();
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(std::string(command.name), std::string(command.summary));
    sub.group("Commands")->footer(fmt::format("Example: {}\n{}", command.example, kExitStatus));
    for (const Option& option : command.options) declare(option, sub);
    names.push_back(command.name);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::passed;
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : " " + app.get_subcommands()[0]->get_name();
    throw Error(error.what(), fmt::format("see `hbplan{} --help`", command));
  }
  if (app.remaining_size() > 0) refuse_extra(app.remaining()[0], names, "hbplan");

  for (const Command& command : commands) {
    const CLI::App& sub = *app.get_subcommand(std::string(command.name));
    if (!sub.parsed()) continue;
    Arguments arguments;
    std::vector<std::string_view> known;
    for (const Option& option : command.options) known.push_back(option.name);
    if (sub.remaining_size() > 0) refuse_extra(sub.remaining()[0], known, "hbplan " + sub.get_name());
    for (const Option& option : command.options)
      arguments.values[std::string(option.name)] = checked_values(option, sub);
    return command.run(arguments);
  }
  std::fputs(app.help().c_str(), stderr);
  return Exit::could_not_run;
}

// Ends the program at once, from any thread and with no memory. RocksDB is not written to be unwound by an
// exception, and its own threads catch none.
[[noreturn]] void abandon_run(const char* message) {
  ScratchPath::remove_all_before_exit();
  std::fputs(message, stderr);
  ::_exit(static_cast<int>(Exit::could_not_run));
}

[[noreturn]] void run_out_of_memory() {
  abandon_run("error: out of memory\n  = help: try fewer --threads, or --no-storage\n");
}

// What a library does when it cannot start a thread.
[[noreturn]] void run_into_terminate() {
  abandon_run(
      "error: unexpected failure, perhaps because the run is out of memory or threads\n"
      "  = help: try fewer --threads, or --no-storage; if no limit is set, please report it, with the "
      "input\n");
}

}  // namespace

int run_program(int argc, char** argv) {
  // Both then come back as errors of the write, and scratch data is still removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_new_handler(run_out_of_memory);
  std::set_terminate(run_into_terminate);
  try {
    return static_cast<int>(parse_and_run(argc, argv));
  } catch (const Error& error) {
    print_findings(error.findings());
  } catch (const std::filesystem::filesystem_error& error) {
    print_findings(
        {{.message = fmt::format("cannot use {}: {}", error.path1().string(), error.code().message()),
          .help = "check the path and its permissions"}});
  } catch (const std::bad_alloc&) {
    run_out_of_memory();
  } catch (const std::exception& error) {
    const auto* const of_system = dynamic_cast<const std::system_error*>(&error);
    // No room for the stack of a new thread.
    if (of_system != nullptr && of_system->code() == std::errc::resource_unavailable_try_again)
      run_out_of_memory();
    print_findings({{.message = fmt::format("unexpected failure: {}", error.what()),
                     .help = "please report it, with the input"}});
  }
  return static_cast<int>(Exit::could_not_run);
}

}  // namespace hbplan
