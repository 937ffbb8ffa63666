#include "base/inputs.h"

#include <fmt/core.h>

#include <filesystem>
#include <mutex>
#include <set>

#include "base/finding.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

std::mutex inputs_mutex;
std::set<std::string> inputs, replaceable;  // As they were spelt.

bool is_or_holds(const fs::path& input, const fs::path& file) {
  std::error_code is_gone;
  if (!fs::is_directory(input, is_gone)) return fs::equivalent(input, file, is_gone);
  for (fs::path folder = fs::canonical(file).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (fs::equivalent(input, folder, is_gone)) return true;
  }
  return false;
}

}  // namespace

void protect_input(const std::string& path) {
  const std::scoped_lock lock(inputs_mutex);
  inputs.insert(path);
}

void allow_replacing(const std::string& output) {
  const std::scoped_lock lock(inputs_mutex);
  replaceable.insert(output);
}

void refuse_if_input(const std::string& output) {
  if (std::error_code is_new; !fs::is_regular_file(output, is_new)) return;
  const std::scoped_lock lock(inputs_mutex);
  if (replaceable.contains(output)) return;
  for (const std::string& input : inputs) {
    if (!is_or_holds(input == "-" ? "/dev/stdin" : input, output)) continue;
    const std::string what = input == output           ? "an input of this command"
                             : input == "-"            ? "the standard input of this command"
                             : fs::is_directory(input) ? "in the sample " + input
                                                       : "the same file as the input " + input;
    throw Error(fmt::format("will not write over {}: it is {}", output, what), "write to another file");
  }
}

}  // namespace hbplan
