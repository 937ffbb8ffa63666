#include "support/sandbox.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "base/source.h"
#include "support/paths.h"

namespace hbplan::testing {

void Sandbox::write(const std::string& name, std::string_view text) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << text;
}

std::string Sandbox::read(const std::string& name) const { return read_source(path(name))->text(); }

Outcome Sandbox::run(const std::string& command) const {
  std::string script =
      R"(cd "$1" && PATH="${2%/*}:$PATH" && exec </dev/null >.stdout 2>.stderr && )" + command;
  std::string shell = "bash", flag = "-c", folder = folder_.path(), binary = binary_path();
  std::array<char*, 7> arguments{shell.data(), flag.data(),   script.data(),
                                 shell.data(), folder.data(), binary.data()};
  pid_t child = 0;
  REQUIRE(posix_spawnp(&child, "bash", nullptr, nullptr, arguments.data(), environ) == 0);
  int status = 0;
  waitpid(child, &status, 0);
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".stdout"),
                  read(".stderr")};
  // Sanitizers exit with 1, which a test could take for a finding.
  REQUIRE_FALSE(has(outcome.err, "Sanitizer"));
  REQUIRE_FALSE(has(outcome.err, "runtime error:"));
  return outcome;
}

}  // namespace hbplan::testing
