// A command as data, from which the parser, the help, the man page and completion are made.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hbplan {

inline constexpr const char* kPurpose = "Checks an HBase table design before the table exists.";
inline constexpr const char* kExitStatus =
    "Exit status: 0 passed, 1 findings at or above --fail-on, 2 could not run.";

enum class Exit { passed, findings, could_not_run };

struct Option {
  enum class Kind { flag, text, path, integer, list };

  std::string_view name;  // "--regions", or "SPEC" for a positional one.
  Kind kind;
  std::string_view help;
  std::vector<std::string_view> choices;  // The first is the default.
  std::string_view short_name;
  int64_t least = 0, most = INT64_MAX;
  bool optional = false;  // Only for a positional argument.

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  // What follows the name in the help, such as "N"; empty for a flag or a positional one.
  [[nodiscard]] std::string value_name() const;
};

// What was given, by option name. One that was not given, or that the command lacks, reads as empty.
class Arguments {
 public:
  [[nodiscard]] bool has(std::string_view name) const { return !list(name).empty(); }
  [[nodiscard]] std::string text(std::string_view name) const { return has(name) ? list(name).back() : ""; }
  [[nodiscard]] std::optional<int64_t> integer(std::string_view name) const;
  [[nodiscard]] const std::vector<std::string>& list(std::string_view name) const;

  std::map<std::string, std::vector<std::string>, std::less<>> values;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view example;
  std::vector<Option> options;
  Exit (*run)(const Arguments&);  // Throws Error if it cannot.
};

// In the order of the help. Each is defined in the file of its name.
std::vector<Command> all_commands();
Command review_command();
Command lint_command();
Command splits_command();
Command ddl_command();
Command simulate_command();
Command advise_command();
Command key_command();
Command codegen_command();
Command import_command();
Command diff_command();
Command init_command();
Command rules_command();
Command manual_command();

// Parses the command line, runs the command and reports what stopped it. Returns the exit status.
int run_program(int argc, char** argv);

}  // namespace hbplan
