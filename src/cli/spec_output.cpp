#include "cli/spec_output.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/files.h"
#include "base/finding.h"
#include "base/text.h"

namespace hbplan {
namespace {

namespace fs = std::filesystem;

bool holds_other_text(const SpecFile& file) {
  if (!names_a_file(file.path) || !fs::exists(file.path) || fs::is_empty(file.path)) return false;
  std::ifstream old(file.path, std::ios::binary);
  return !std::equal(file.text.begin(), file.text.end(), std::istreambuf_iterator<char>(old),
                     std::istreambuf_iterator<char>());
}

}  // namespace

Option force_option() { return {"--force", Option::Kind::flag, "Replace files that hold something else"}; }

bool names_a_file(const std::string& path) { return !is_open_stream(path) && !fs::is_other(path); }

void write_spec_files(const std::vector<SpecFile>& files, const Arguments& arguments) {
  std::vector<std::string> taken;
  for (const SpecFile& file : files) {
    if (file.edits_input) continue;
    check_can_write(file.path);
    if (!arguments.has("--force") && holds_other_text(file)) taken.push_back(file.path);
  }
  if (!taken.empty()) {
    const bool is_one = taken.size() == 1;
    throw Error(fmt::format("{} {} already, so nothing was written", list_in_prose(taken),
                            is_one ? "exists" : "exist"),
                fmt::format("give -o another name, or add --force to replace {}", is_one ? "it" : "them"));
  }
  for (const SpecFile& file : files) {
    if (file.edits_input) {
      rewrite_input(file.path, file.text);
    } else {
      write_file(file.path, file.text);
    }
  }
}

}  // namespace hbplan
