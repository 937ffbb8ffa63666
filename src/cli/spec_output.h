// Writes specs. People edit them afterwards, so a file that holds anything else is replaced only by --force.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace hbplan {

struct SpecFile {
  std::string path;
  std::string text;
  bool edits_input = false;  // It is the command's own spec, which is changed on purpose.
};

Option force_option();

// False for standard output, a device or a pipe.
bool names_a_file(const std::string& path);

// Throws Error before any is written if one of them may not be.
void write_spec_files(const std::vector<SpecFile>& files, const Arguments& arguments);

}  // namespace hbplan
